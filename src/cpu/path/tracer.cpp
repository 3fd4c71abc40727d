#include "cpu/path/tracer.h"

#include <algorithm>

#include "core/parallel.h"
#include "cpu/instructions.h"

namespace candela {

TraceJob Tracer::prepare(const RenderScene& scene, const Shot& shot) {
    constexpr std::array kernels{candela_trace_wave_sse2, candela_trace_wave_avx2, candela_trace_wave_avx512};
    kernel_ = kernels[choose_instructions(shot.settings)];
    waves_.resize(std::max<size_t>(waves_.size(), thread_count()));
    rebuild(scene, shot.expected_samples);
    TraceJob job{tracing_for(scene, shot), rays_->handle(), rays_->parts(), rays_->placements()};
    lights_.bind(job.tables);
    return job;
}

Wave& Tracer::wave() {
    std::unique_ptr<Wave>& own = waves_[thread_index()];
    if (!own) own = std::make_unique_for_overwrite<Wave>();
    return *own;
}

void Tracer::rebuild(const RenderScene& scene, double expected_samples) {
    const RenderScene::Revisions& now = scene.revisions();
    const bool reshaped = now.geometry != seen_.geometry || now.materials != seen_.materials;
    if (!reshaped && now.lights == seen_.lights) return;
    seen_ = {};
    if (reshaped) {
        rays_.reset();
        rays_ = std::make_unique<RayScene>(scene, expected_samples);
    }
    lights_ = LightTree(scene, scene.geometries(), expected_samples);
    rays_->use_lights(lights_);
    seen_ = now;
}

}  // namespace candela
