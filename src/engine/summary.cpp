#include "engine/summary.h"

#include <algorithm>
#include <numeric>

#include "core/text.h"
#include "io/file.h"

namespace candela {
namespace {

using Json = nlohmann::ordered_json;
using Frames = std::vector<TimedFrame>;

// By nearest rank.
Json percentiles(const Frames& frames, const std::function<double(const TimedFrame&)>& measure) {
    std::vector<double> values(frames.size());
    std::ranges::transform(frames, values.begin(), measure);
    std::ranges::sort(values);
    const auto at = [&](size_t percent) { return values[divide_up(values.size() * percent, size_t{100}) - 1]; };
    return {{"p50", at(50)},
            {"p95", at(95)},
            {"p99", at(99)},
            {"max", values.back()},
            {"mean", std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size())}};
}

// A pass that a frame skipped counts as zero in it.
Json summarise_pass(const Frames& frames, std::string_view name) {
    const auto of = [&](auto member) {
        return percentiles(frames, [&](const TimedFrame& frame) {
            double sum = 0;
            for (const PassTime& pass : frame.report.passes)
                sum += pass.name == name ? static_cast<double>(pass.*member) : 0;
            return sum;
        });
    };
    return {{"name", name},
            {"device_ms", of(&PassTime::milliseconds)},
            {"host_ms", of(&PassTime::host_ms)},
            {"draws", of(&PassTime::draws)["mean"]},
            {"triangles", std::llround(of(&PassTime::triangles)["mean"].get<double>())}};
}

// Every time in a summary, with the name of its row.
std::vector<std::pair<std::string, Json>> rows_of(const Json& summary) {
    std::vector<std::pair<std::string, Json>> rows;
    for (const std::string name : {"frame", "host", "device"}) rows.emplace_back(name, summary.at(name + "_ms"));
    for (const Json& pass : summary.at("passes"))
        rows.emplace_back("  " + printable(pass.at("name").get<std::string>()), pass.at("device_ms"));
    return rows;
}

std::string change_in(const Json& before, const Json& after, const char* key) {
    const double from = before.is_null() ? 0 : before.at(key).get<double>();
    const double to = after.is_null() ? 0 : after.at(key).get<double>();
    const std::string change = from > 0 ? formatted("{:+.0f}%", 100 * (to / from - 1)) : to > 0 ? "new" : "";
    return formatted("{:>10.3f}{:>10.3f}{:>8}", from, to, change);
}

}  // namespace

Json summarise(const Frames& frames) {
    std::vector<std::string_view> names;
    uint64_t bytes = 0;
    for (const TimedFrame& frame : frames) {
        bytes = std::max(bytes, frame.report.device_bytes);
        auto next = names.begin();
        for (const PassTime& pass : frame.report.passes) {
            const auto found = std::ranges::find(names, pass.name);
            next = std::next(found != names.end() ? found : names.insert(next, pass.name));
        }
    }
    Json summary{
        {"frames", frames.size()},
        {"frame_ms", percentiles(frames, &TimedFrame::milliseconds)},
        {"host_ms",
         percentiles(frames, [](const TimedFrame& frame) { return frame.milliseconds - frame.report.waited_ms; })},
        {"device_ms", percentiles(frames, [](const TimedFrame& frame) { return frame.report.device_ms(); })},
        {"device_bytes", bytes},
        {"passes", Json::array()}};
    for (const std::string_view name : names) summary["passes"].push_back(summarise_pass(frames, name));
    return summary;
}

Json read_summary(const std::filesystem::path& path) {
    const std::filesystem::path file = std::filesystem::is_directory(path) ? path / "summary.json" : path;
    const auto read = [&] {
        const MappedFile mapped(file);
        refuse_placeholder(mapped.bytes());
        try {
            const auto shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) { return depth < 8; };
            Json summary = Json::parse(as_text(mapped.bytes()), shallow);
            what_changed(summary, summary);
            return summary;
        } catch (const Json::exception& error) {
            const std::string_view cause = error.what();
            fail("this is not a benchmark's summary: {}", cause.substr(cause.find(' ') + 1));
        }
    };
    return value_or_fail(guarded(read, file.string()));
}

std::string as_table(const Json& summary) {
    std::string text = formatted("{} frames on {}", summary["frames"].dump(), summary["device"].get<std::string>());
    if (const uint64_t bytes = summary["device_bytes"]; bytes > 0)
        text += formatted(", in {} MiB of its memory", bytes >> 20);
    text += formatted("\n{:<20}{:>10}{:>10}{:>10}{:>10}{:>8}{:>12}\n", "ms", "p50", "p95", "p99", "host p50", "draws",
                      "triangles");
    const std::vector rows = rows_of(summary);
    const size_t first_pass = rows.size() - summary["passes"].size();
    for (size_t i = 0; i < rows.size(); ++i) {
        const auto& [name, times] = rows[i];
        text += formatted("{:<20}{:>10.3f}{:>10.3f}{:>10.3f}", name, times["p50"].get<double>(),
                          times["p95"].get<double>(), times["p99"].get<double>());
        if (i >= first_pass) {
            const Json& pass = summary["passes"][i - first_pass];
            text += formatted("{:>10.3f}{:>8.1f}{:>12}", pass["host_ms"]["p50"].get<double>(),
                              pass["draws"].get<double>(), pass["triangles"].dump());
        }
        text += '\n';
    }
    return text;
}

std::string what_changed(const Json& earlier, const Json& later) {
    std::string text = formatted("\n{:<20}{:>10}{:>10}{:>8}{:>10}{:>10}\n", "ms", "p50 was", "is", "", "p99 was", "is");
    const std::vector before = rows_of(earlier);
    std::vector after = rows_of(later);
    const auto find = [](const auto& rows, const std::string& name) {
        return std::ranges::find(rows, name, &std::pair<std::string, Json>::first);
    };
    for (const auto& [name, times] : before) {
        if (find(after, name) == after.end()) after.emplace_back(name, nullptr);
    }
    for (const auto& [name, times] : after) {
        const auto found = find(before, name);
        const Json was = found == before.end() ? Json() : found->second;
        text += formatted("{:<20}{}{}\n", name, change_in(was, times, "p50"), change_in(was, times, "p99"));
    }
    const auto compare = [&](const std::string& key, const Json& was, const Json& is) {
        if (was != is && !was.is_null())
            text += printable(formatted("{} was {}, and is {}", key, was.dump(),
                                        is.dump(-1, ' ', false, Json::error_handler_t::replace))) +
                    '\n';
    };
    for (const char* key : {"device", "frames", "sun_speed"}) compare(key, earlier.at(key), later.at(key));
    for (const auto& [key, value] : later.at("settings").items())
        compare(key, earlier.at("settings").value(key, Json()), value);
    return text;
}

}  // namespace candela
