#pragma once

#include "gpu/records.h"
#include "gpu/vulkan/recorder.h"

namespace candela::gpu {

// Makes a few samples a frame usable in motion (Schied et al., "Spatiotemporal Variance-Guided Filtering", 2017). It
// blurs by as much as the noise calls for, and so less and less while samples add up.
class LiveDenoiser {
public:
    explicit LiveDenoiser(Pipelines& pipelines);

    // Makes room, and makes the frame's film its result. `most_kept` and `fade` are DenoiseRecord's.
    void prepare(FrameRecord& frame, float most_kept, float fade);
    void run(Recorder& recorder, const FrameRecord& frame) const;

private:
    struct History {
        bool provide(const Device& device, LightHistory& record, size_t pixels);

        Buffer light, moments, surfaces;
    };

    const Device& device_;
    const Pipeline& reproject_;
    const Pipeline& estimate_;
    const Pipeline& filter_;
    uvec2 size_{0};
    History now_, before_;
    Buffer filtered_, result_;
};

}  // namespace candela::gpu
