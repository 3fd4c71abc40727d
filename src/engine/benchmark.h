#pragma once

#include <filesystem>
#include <string>

#include "render/renderer.h"
#include "scene/scene.h"

namespace candela {

struct BenchmarkPlan {
    uint32_t frames = 300;
    uint32_t warm_up = 30;
    double step = 1.0 / 30;         // Seconds of animation from one frame to the next.
    double sun_speed = 0;           // Degrees a second, about the vertical.
    std::filesystem::path earlier;  // A summary.json, or its folder, to say what has changed from.
};

// Draws frames of a scene's animations, one after another, and writes summary.json, trace.json and
// last_frame.png to `folder`. It gives the summary as a table.
Result<std::string> run_benchmark(Scene& scene, Settings settings, const BenchmarkPlan& plan,
                                  const std::filesystem::path& folder, const Monitor& monitor = {});

}  // namespace candela
