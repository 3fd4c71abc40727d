#include "engine/benchmark.h"

#include <algorithm>
#include <map>
#include <numeric>

#include <nlohmann/json.hpp>

#include "core/parallel.h"
#include "core/profile.h"
#include "engine/stage.h"
#include "io/image_file.h"
#include "scene/follower.h"

namespace candela {
namespace {

using Json = nlohmann::ordered_json;

struct Frame {
    double end_ms;
    double milliseconds;
    std::vector<PassTime> passes;
};

// By nearest rank.
Json percentiles(std::vector<double> values) {
    std::ranges::sort(values);
    const auto at = [&](size_t percent) { return values[divide_up(values.size() * percent, size_t{100}) - 1]; };
    return {{"p50", at(50)},
            {"p95", at(95)},
            {"p99", at(99)},
            {"max", values.back()},
            {"mean", std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size())}};
}

// A pass that a frame skipped counts as zero in it.
Json summarise_passes(const std::vector<Frame>& frames) {
    std::vector<std::string_view> names;
    for (const Frame& frame : frames) {
        for (const PassTime& pass : frame.passes) {
            if (!std::ranges::contains(names, pass.name)) names.push_back(pass.name);
        }
    }
    Json passes = Json::array();
    for (const std::string_view name : names) {
        std::vector<double> times(frames.size());
        PassTime total;
        for (size_t i = 0; i < frames.size(); ++i) {
            for (const PassTime& pass : frames[i].passes) {
                if (pass.name != name) continue;
                times[i] += pass.milliseconds;
                total.dispatches += pass.dispatches;
                total.triangles += pass.triangles;
            }
        }
        passes.push_back({{"name", name},
                          {"ms", percentiles(times)},
                          {"dispatches", total.dispatches / frames.size()},
                          {"triangles", total.triangles / frames.size()}});
    }
    return passes;
}

double device_milliseconds(const Frame& frame) {
    return frame.passes.empty() ? 0 : frame.passes.back().start_ms + frame.passes.back().milliseconds;
}

// Chrome's trace events. The device has its own clock, so each frame's passes are laid back from the frame's end.
Json make_trace(const Profile& profile, const std::vector<Frame>& frames) {
    Json events = Json::array();
    const auto add = [&](std::string_view name, int track, double start_ms, double milliseconds) {
        events.push_back({{"name", name},
                          {"ph", "X"},
                          {"pid", 1},
                          {"tid", track},
                          {"ts", 1000 * start_ms},
                          {"dur", 1000 * milliseconds}});
    };
    for (const int track : {1, 2}) {
        events.push_back({{"name", "thread_name"},
                          {"ph", "M"},
                          {"pid", 1},
                          {"tid", track},
                          {"args", {{"name", track == 1 ? "host" : "device"}}}});
    }
    for (const Span& span : profile.spans()) add(span.name, 1, span.start_ms, span.milliseconds);
    for (const Frame& frame : frames) {
        const double start = frame.end_ms - device_milliseconds(frame);
        for (const PassTime& pass : frame.passes) add(pass.name, 2, start + pass.start_ms, pass.milliseconds);
    }
    return {{"traceEvents", events}};
}

std::string as_table(const Json& summary) {
    const auto row = [](const std::string& name, const Json& times) {
        return std::format("{:<16}{:>10.3f}{:>10.3f}{:>10.3f}", name, times["p50"].get<double>(),
                           times["p95"].get<double>(), times["p99"].get<double>());
    };
    std::string text =
        std::format("{} frames on {}\n{:<16}{:>10}{:>10}{:>10}{:>12}{:>12}\n", summary["frames"].dump(),
                    summary["device"].get<std::string>(), "ms", "p50", "p95", "p99", "dispatches", "triangles");
    text += row("frame", summary["frame_ms"]) + "\n" + row("device", summary["device_ms"]) + "\n";
    for (const Json& pass : summary["passes"]) {
        text += row("  " + pass["name"].get<std::string>(), pass["ms"]) +
                std::format("{:>12}{:>12}\n", pass["dispatches"].dump(), pass["triangles"].dump());
    }
    return text;
}

Snapshot with_suns_turned(Snapshot snapshot, double degrees) {
    const dquat turn = glm::angleAxis(glm::radians(degrees), dvec3(0, 1, 0));
    for (PlacedLight& placed : snapshot.lights) {
        if (placed.light.kind == Light::Kind::sun) placed.direction = turn * placed.direction;
    }
    return snapshot;
}

std::string benchmark(Scene& scene, Entity entity, Settings& settings, const BenchmarkPlan& plan,
                      const std::filesystem::path& folder, const Monitor& monitor) {
    const Profile profile;
    const ModelInstance start = *scene.find<ModelInstance>(entity);
    Stage stage(settings, Shot::Purpose::picture, plan.warm_up + plan.frames);
    Follower follower;
    std::vector<Frame> frames;
    bool drew_something = false;
    for (uint32_t i = 0; i < plan.warm_up + plan.frames; ++i) {
        if (monitor.stopped()) throw Failure({"stopped before the last frame", Error::Kind::cancelled});
        if (monitor.report) monitor.report("drawing", static_cast<double>(i) / (plan.warm_up + plan.frames));
        const Zone zone(i < plan.warm_up ? "warm-up" : "frame");
        const Stopwatch clock;
        const double seconds = (i < plan.warm_up ? i : i - plan.warm_up) * plan.step;
        scene.set(entity, ModelInstance{start.model, start.time + static_cast<float>(seconds), start.variant});
        stage.show(with_suns_turned(follower.take_snapshot(scene), plan.sun_speed * seconds));
        FrameReport report = stage.draw();
        if (i < plan.warm_up) continue;
        frames.push_back({profile.now_ms(), clock.milliseconds(), std::move(report.passes)});
        drew_something |= report.drew_something;
    }
    scene.set(entity, start);
    if (!drew_something) fail("nothing was in view in any frame, so the times mean nothing");

    std::vector<double> whole(frames.size());
    std::vector<double> device(frames.size());
    std::ranges::transform(frames, whole.begin(), &Frame::milliseconds);
    std::ranges::transform(frames, device.begin(), device_milliseconds);
    Json summary{{"device", stage.renderer().device_name()},
                 {"frames", frames.size()},
                 {"frame_ms", percentiles(whole)},
                 {"device_ms", percentiles(device)},
                 {"passes", summarise_passes(frames)},
                 {"exposure", stage.exposure()},
                 {"sun_speed", plan.sun_speed}};
    for (const BoundField& field : bind_settings(settings)) summary["settings"][field.key] = field.get();

    const Film film = stage.renderer().take_film();
    value_or_fail(save_image(folder / "last_frame.png",
                             film.picture.empty() ? develop(film, stage.display()) : film.picture, true));
    value_or_fail(write_file(folder / "trace.json", as_bytes(make_trace(profile, frames).dump())));
    value_or_fail(write_file(folder / "summary.json",
                             as_bytes(summary.dump(2, ' ', false, Json::error_handler_t::replace) + "\n")));
    return as_table(summary);
}

}  // namespace

Result<std::string> run_benchmark(Scene& scene, Entity entity, Settings settings, const BenchmarkPlan& plan,
                                  const std::filesystem::path& folder, const Monitor& monitor) {
    return guarded([&] {
        if (plan.frames == 0) fail_usage("frames: a benchmark needs at least one");
        value_or_fail(check_writable(folder / "summary.json"));
        settings.samples = settings.samples.value_or(1);
        settings.denoise = false;
        std::string table;
        with_threads(settings.threads.value_or(0),
                     [&] { table = benchmark(scene, entity, settings, plan, folder, monitor); });
        return table;
    });
}

}  // namespace candela
