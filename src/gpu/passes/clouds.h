#pragma once

#include "gpu/records.h"
#include "gpu/vulkan/recorder.h"

namespace candela::gpu {

// The clouds that a camera sees, at half its resolution.
class CloudPass {
public:
    explicit CloudPass(Pipelines& pipelines) : device_(pipelines.device()), march_(pipelines.add({"clouds.comp"})) {}

    void prepare(FrameRecord& frame) {
        cover_.provide(device_, frame.cloud_cover, frame.clouds.steps > 0 ? area(halved(frame.size, 1)) : 0);
    }

    void draw(Recorder& recorder, const FrameRecord& frame) const {
        if (frame.clouds.steps == 0) return;
        recorder.pass("clouds");
        recorder.cover(march_, halved(frame.size, 1));
    }

private:
    const Device& device_;
    const Pipeline& march_;
    Buffer cover_;
};

}  // namespace candela::gpu
