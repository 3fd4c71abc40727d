#pragma once

#include "gpu/passes/clouds.h"
#include "gpu/trace/live_denoiser.h"
#include "gpu/trace/traced_film.h"
#include "gpu/trace/traced_lights.h"
#include "gpu/trace/waves.h"

namespace candela::gpu {

// Path mode. A still takes the same samples as on the CPU. Live frames add theirs to one film until anything changes.
class PathTracer {
public:
    explicit PathTracer(Workshop& shop) : shop_(shop) {}

    Drawn draw(const RenderScene& scene, const Shot& shot, const Monitor& monitor, FrameReport& report);
    void forget() { content_ = light_ = {}; }

private:
    FrameRecord prepare(const RenderScene& scene, const Shot& shot, const Monitor& monitor, FrameReport& report);
    void draw_clouds(FrameRecord& frame, bool again, FrameReport& report);
    void learn(const FrameRecord& frame, bool from_nothing, FrameReport& report);
    Drawn draw_still(FrameRecord& frame, const Shot& shot, const Monitor& monitor, FrameReport& report);
    Drawn draw_live(FrameRecord& frame, const RenderScene& scene, const Shot& shot, FrameReport& report);
    void add_samples(FrameRecord& frame, uint32_t samples, FrameReport& report);

    Workshop& shop_;
    TracedLights lights_;
    Waves waves_{shop_.pipelines};
    CloudPass clouds_{shop_.pipelines};
    LiveDenoiser denoiser_{shop_.pipelines};
    const Pipeline& learn_ = shop_.pipelines.add({"learn_cells.comp"});
    Buffer guide_counts_, guide_sums_;
    TracedFilm still_{*shop_.device};
    TracedFilm live_{*shop_.device};

    Digest content_;     // Of all that the live film depends on,
    Digest light_;       // and of that less the camera and what moves.
    uint32_t done_ = 0;  // The samples that it has.
    uint32_t rest_ = 0;  // The frames since it began.
    uint32_t restarts_ = 0;
};

}  // namespace candela::gpu
