#pragma once

#include "gpu/records.h"
#include "gpu/vulkan/recorder.h"

namespace candela::gpu {

// Finds the indirect light, the environment's light and the fog at each pixel's solid surface, for `shade` to read.
// Forward mode's one shading pass finds them itself.
class AmbiencePasses {
public:
    explicit AmbiencePasses(Pipelines& pipelines);

    void prepare(FrameRecord& frame);
    void read_probes(Recorder& recorder, const FrameRecord& frame) const;
    void read_environment(Recorder& recorder, const FrameRecord& frame) const;
    void find_fog(Recorder& recorder, const FrameRecord& frame) const;

private:
    const Device& device_;
    const Pipeline& probes_;
    const Pipeline& environment_;
    const Pipeline& fog_;
    Buffer indirect_, distant_, fog_cover_;
};

}  // namespace candela::gpu
