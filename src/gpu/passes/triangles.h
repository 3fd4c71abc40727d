#pragma once

#include <array>

#include "gpu/passes/forward.h"

namespace candela::gpu {

// Of the pass that draws into each target, and then of the late phase.
constexpr std::array<std::string_view, target_count + 1> target_names{"surfaces", "layers", "shadows", "lamp shadows",
                                                                      "late surfaces"};

// Draws a scene's triangles in compute: it culls clusters, draws small triangles a thread each, and draws large
// ones in tiles. Its lists grow to fit, at the cost of drawing a frame again.
class TrianglePasses {
public:
    explicit TrianglePasses(Pipelines& pipelines);

    // One submission, whose passes `record` gives. It gives false if a list was too short, and has now grown.
    bool submit(Recorder& recorder, FrameRecord& frame, FrameReport& report, const std::function<void()>& record);

    // `forward` draws them in place of the compute passes, unless it is null.
    void find_surfaces(Recorder& recorder, const FrameRecord& frame, const ForwardPass* forward) const;
    void find_layers(Recorder& recorder, const FrameRecord& frame) const;
    void draw(Recorder& recorder, const FrameRecord& frame, uint32_t target, uint32_t phase = phase_all) const;

private:
    struct Steps {
        const Pipeline* cull;
        const Pipeline* clusters;
        const Pipeline* tiles;
    };

    void prepare(FrameRecord& frame);
    void cull(Recorder& recorder, const FrameRecord& frame, uint32_t target, uint32_t phase) const;
    [[nodiscard]] Counts counts(size_t slot) const;
    bool grow_if_full();

    const Device& device_;
    const Pipeline& reduce_;
    std::array<Steps, target_count> steps_{};
    Counts room_{.large_triangles = 1 << 14, .tiles = 1 << 16, .layers = 1 << 16};
    uint32_t bits_for_ = none;  // The count of clusters that the shown bits were cleared for.
    Buffer counts_, host_counts_, visible_clusters_, shown_bits_, pyramid_;
    Buffer large_triangles_, tiles_, surfaces_, first_layers_, layers_;
};

}  // namespace candela::gpu
