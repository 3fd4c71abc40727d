#pragma once

#include <filesystem>

#include "core/profile.h"
#include "render/renderer.h"

namespace candela {

struct TimedFrame {
    double end_ms;
    double milliseconds;
    FrameReport report;
};

// As Chrome's trace events, with a track for the host's spans and one for the device's passes.
Result<> save_trace(const std::filesystem::path& path, std::span<const Span> spans, std::span<const TimedFrame> frames);

}  // namespace candela
