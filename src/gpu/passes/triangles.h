#pragma once

#include <array>

#include "gpu/records.h"
#include "gpu/vulkan/recorder.h"

namespace candela::gpu {

// Of the pass that draws into each target.
constexpr std::array<std::string_view, target_count> target_names{"surfaces", "layers", "shadows", "lamp shadows"};

// Draws a scene's triangles in compute: it culls clusters, draws small triangles a thread each, and draws large
// ones in tiles. Its lists grow to fit, at the cost of drawing a frame again.
class TrianglePasses {
public:
    explicit TrianglePasses(const Device& device);

    // Makes room for the frame's size and clusters, and points it there.
    void prepare(FrameRecord& frame);

    // Before the first pass of a submission.
    void clear_counts(Recorder& recorder) const { recorder.clear(counts_, counts_.size()); }

    void find_surfaces(Recorder& recorder, const FrameRecord& frame) const;
    void find_layers(Recorder& recorder, const FrameRecord& frame) const;
    static void draw(Recorder& recorder, const FrameRecord& frame, uint32_t target);

    // After the last pass that counts anything.
    void send_counts(Recorder& recorder) const;

    // These are for when the GPU has finished.
    [[nodiscard]] uint32_t triangles_in(std::string_view pass) const;
    [[nodiscard]] bool saw_something() const { return counts(0).seen != 0; }
    bool grow_if_full();

private:
    [[nodiscard]] Counts counts(uint32_t target) const;

    const Device& device_;
    Counts room_{.large_triangles = 1 << 14, .tiles = 1 << 16, .layers = 1 << 16};
    Buffer counts_;
    Buffer host_counts_;
    Buffer visible_clusters_;
    Buffer large_triangles_;
    Buffer tiles_;
    Buffer surfaces_;
    Buffer first_layers_;
    Buffer layers_;
};

}  // namespace candela::gpu
