#pragma once

#include "gpu/passes/lamp_shadows.h"
#include "gpu/reflection_probes.h"
#include "gpu/workshop.h"

namespace candela::gpu {

// The raster, forward and hybrid modes.
class Rasteriser {
public:
    Rasteriser(Workshop& shop, bool forward) : shop_(shop), forward_(forward) {}

    // Names hybrid mode's pipelines.
    void allow_rays() { main_.allow_rays(shop_.pipelines); }
    Drawn draw(const RenderScene& scene, const Shot& shot, const Monitor& monitor, FrameReport& report);
    void forget() { environment_.forget(); }

private:
    void prepare_scene(FrameRecord& frame, const RenderScene& scene, const Shot& shot, FrameReport& report);
    void draw_picture(FrameRecord& frame, const RenderScene& scene, const Shot& shot, const QualityLevel& level,
                      const Monitor& monitor, FrameReport& report);
    void accumulate(FrameRecord& frame, const Settings& settings, uint32_t samples, const Monitor& monitor,
                    FrameReport& report);

    Workshop& shop_;
    bool forward_;
    EnvironmentPass environment_{shop_.pipelines};
    LampShadows lamp_shadows_{*shop_.device};
    ReflectionProbes probes_{shop_.pipelines};
    ViewPasses main_{shop_.pipelines, forward_};
    ViewPasses side_{shop_.pipelines,
                     false};  // For probes, metering and depth, which must not disturb the other's caches.
};

}  // namespace candela::gpu
