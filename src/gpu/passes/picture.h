#pragma once

#include "gpu/records.h"
#include "gpu/vulkan/recorder.h"

namespace candela::gpu {

// From radiance to an sRGB picture.
class PicturePasses {
public:
    explicit PicturePasses(Pipelines& pipelines);

    void prepare(FrameRecord& frame);
    void develop(Recorder& recorder, const FrameRecord& frame, Inspection show) const;

    [[nodiscard]] const Buffer& buffer() const { return picture_; }

private:
    void bloom(Recorder& recorder, const FrameRecord& frame) const;

    const Device& device_;
    const Pipeline& bloom_;
    const Pipeline& develop_;
    const Pipeline& inspect_;
    Buffer glow_;
    Buffer picture_;
};

}  // namespace candela::gpu
