#pragma once

#include "gpu/records.h"
#include "gpu/vulkan/recorder.h"

namespace candela::gpu {

// The environment, blurred for each roughness and for diffuse light whenever it changes.
class EnvironmentPass {
public:
    explicit EnvironmentPass(const Device& device);

    void prepare(FrameRecord& frame) const;
    void update(Recorder& recorder, const FrameRecord& frame, uint64_t revision);

private:
    Buffer levels_;
    uint64_t revision_ = 0;
    float ceiling_ = 0;
};

}  // namespace candela::gpu
