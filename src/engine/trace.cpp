#include "engine/trace.h"

#include <nlohmann/json.hpp>

#include "io/file.h"

namespace candela {

// The device has its own clock, so each frame's passes are laid back from the frame's end.
Result<> save_trace(const std::filesystem::path& path, std::span<const Span> spans,
                    std::span<const TimedFrame> frames) {
    auto events = nlohmann::ordered_json::array();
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
    for (const Span& span : spans) add(span.name, 1, span.start_ms, span.milliseconds);
    for (const TimedFrame& frame : frames) {
        const double start = frame.end_ms - frame.report.device_ms();
        for (const PassTime& pass : frame.report.passes) add(pass.name, 2, start + pass.start_ms, pass.milliseconds);
    }
    return write_file(path, as_bytes(nlohmann::ordered_json{{"traceEvents", events}}.dump()));
}

}  // namespace candela
