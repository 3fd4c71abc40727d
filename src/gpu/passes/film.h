#pragma once

#include "gpu/records.h"
#include "gpu/vulkan/recorder.h"
#include "gpu/vulkan/staging.h"

namespace candela::gpu {

// A film in the GPU's memory, and the passes that fill it.
class GpuFilm {
public:
    explicit GpuFilm(const Device& device) : device_(device) {}

    // `scale` is the render units in a metre.
    void prepare(FrameRecord& frame, Shot::Purpose purpose, double scale);

    void find_occlusion(Recorder& recorder, const FrameRecord& frame) const;
    void shade(Recorder& recorder) const;
    void find_reflections(Recorder& recorder, const FrameRecord& frame) const;
    // Adds reflection and refraction to this sample, and the sample to the film.
    void resolve(Recorder& recorder) const;
    void develop(Recorder& recorder) const;

    [[nodiscard]] Film download(Staging& staging) const;

private:
    const Device& device_;
    uvec2 size_{0};
    Shot::Purpose purpose_ = Shot::Purpose::picture;
    double scale_ = 1;
    Buffer occlusion_;
    Buffer mirrors_;
    Buffer reflections_;
    Buffer lenses_;
    Buffer shaded_;
    Buffer lit_;
    Buffer unlit_;
    Buffer picture_;
};

}  // namespace candela::gpu
