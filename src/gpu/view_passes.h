#pragma once

#include "gpu/passes/ambience.h"
#include "gpu/passes/clouds.h"
#include "gpu/passes/film.h"
#include "gpu/passes/lamp_cells.h"
#include "gpu/passes/shadows.h"

namespace candela::gpu {

// All that is kept for one camera, from finding its surfaces to filling its film.
class ViewPasses {
public:
    // With `forward` it can also draw frames that have multisampling.
    ViewPasses(Pipelines& pipelines, bool forward);

    void allow_rays(Pipelines& pipelines) {
        if (!rays_) rays_.emplace(pipelines);
    }

    // Makes room, points the frame there, and fits the sun's shadows to its camera.
    void prepare(FrameRecord& frame, const RenderScene& scene, const std::optional<SunRecord>& sun);

    // Adds one sample to the film, and records `then` after it. It gives false if a list had to grow, which spoils the
    // film.
    bool draw(Recorder& recorder, FrameRecord& frame, FrameReport& report, const std::function<void()>& then);

    [[nodiscard]] TrianglePasses& triangles() { return triangles_; }
    [[nodiscard]] const GpuFilm& film() const { return film_; }

private:
    std::optional<ForwardPass> forward_;
    std::optional<TracedEffects> rays_;
    TrianglePasses triangles_;
    ShadowPass shadows_;
    LampCells lamp_cells_;
    CloudPass clouds_;
    AmbiencePasses ambience_;
    GpuFilm film_;
};

}  // namespace candela::gpu
