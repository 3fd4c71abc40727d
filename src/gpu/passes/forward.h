#pragma once

#include <map>

#include "gpu/records.h"
#include "gpu/vulkan/image.h"
#include "gpu/vulkan/recorder.h"

namespace candela::gpu {

// The count that the GPU has which is nearest to the one asked for.
uint32_t nearest_sample_count(const Device& device, Multisampling wanted);

// Forward mode's solids, drawn by the hardware with multisampling: a depth prepass, and then one pass that shades.
class ForwardPass {
public:
    explicit ForwardPass(Pipelines& pipelines);

    void prepare(FrameRecord& frame);

    // Before culling lists clusters for the prepass.
    void clear_list(Recorder& recorder) const { recorder.clear(listed_bits_, listed_bits_.size()); }

    // Draws the listed clusters, over the early ones if it is the late phase, and fills in the frame's surfaces.
    void prepass(Recorder& recorder, const FrameRecord& frame, uint32_t phase) const;

    void shade(Recorder& recorder, const FrameRecord& frame) const;

private:
    struct Pair {
        const Pipeline* prepass;
        const Pipeline* shade;
    };

    const Device& device_;
    const Bindings& bindings_;
    const Pipeline& order_;
    const Pipeline& gather_;
    std::map<uint32_t, Pair> by_samples_;
    uvec3 made_for_{0};  // The size and the samples.
    GpuImage colour_;
    GpuImage depth_;
    Buffer listed_bits_;
    Buffer command_;
};

}  // namespace candela::gpu
