#pragma once

#include "core/arena.h"
#include "core/stopwatch.h"
#include "cpu/raster/bins.h"
#include "render/renderer.h"

namespace candela {

// What a frame's passes work with: the kernel, the frame's memory, and a tile for each thread.
class RasterWorkshop {
public:
    // It gives back the memory of the frame before.
    void begin(const Settings& settings, const shading::RasterFrame& frame);

    [[nodiscard]] const RasterKernel& kernel() const { return *kernel_; }
    Arena& arena() { return arena_; }

    // Over every tile of an image. It fails where one had too many layers.
    void run(RasterKernel::Pass pass, const RasterJob& job, uvec2 size);

    // Since begin().
    [[nodiscard]] bool saw_something() const;

private:
    const RasterKernel* kernel_ = nullptr;
    Arena arena_;
    std::vector<std::unique_ptr<Tile>> tiles_;
};

// Times the passes of a frame, one after another.
class PassClock {
public:
    explicit PassClock(FrameReport& report) : report_(report) {}

    // The pass began where the one before ended.
    void end_pass(std::string_view name, uint64_t triangles = 0) {
        const double start = report_.device_ms();
        report_.passes.push_back(
            {.name = name, .start_ms = start, .milliseconds = clock_.milliseconds() - start, .triangles = triangles});
    }

private:
    FrameReport& report_;
    Stopwatch clock_;
};

}  // namespace candela
