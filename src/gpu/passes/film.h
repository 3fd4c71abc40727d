#pragma once

#include "gpu/trace/traced_effects.h"

namespace candela::gpu {

struct FilmBuffers {
    // Says whether what they held is gone.
    bool provide(const Device& device, FilmRecord& record, const FrameRecord& frame, size_t pixels);

    Buffer lit;
    Buffer unlit;
};

// A film in the GPU's memory, and the passes that fill it.
class GpuFilm {
public:
    GpuFilm(Pipelines& pipelines, bool forward);

    void prepare(FrameRecord& frame);

    // `rays` is null except in hybrid mode.
    void find_occlusion(Recorder& recorder, const FrameRecord& frame, const TracedEffects* rays) const;
    void shade(Recorder& recorder, const FrameRecord& frame, const TracedEffects* rays) const;
    void blend(Recorder& recorder, const FrameRecord& frame) const;
    void find_reflections(Recorder& recorder, const FrameRecord& frame, const TracedEffects* rays) const;
    // Adds reflection and refraction to this sample, and the sample to the film. With no layers and no reflections,
    // shading adds it.
    void resolve(Recorder& recorder, const FrameRecord& frame) const;

    [[nodiscard]] const FilmBuffers& buffers() const { return film_; }

private:
    const Device& device_;
    const Pipeline& occlude_;
    const Pipeline& smooth_;
    const Pipeline& shade_;
    const Pipeline* gather_;  // For forward mode.
    const Pipeline& blend_;
    const Pipeline& reflect_;
    const Pipeline& resolve_;
    Buffer horizons_, occlusion_, mirrors_, reflections_, lenses_;
    FilmBuffers shaded_;
    FilmBuffers film_;
};

}  // namespace candela::gpu
