#include "gpu/view_passes.h"

namespace candela::gpu {

ViewPasses::ViewPasses(Pipelines& pipelines, bool forward)
    : triangles_(pipelines),
      shadows_(pipelines.device()),
      lamp_cells_(pipelines),
      clouds_(pipelines),
      ambience_(pipelines),
      film_(pipelines, forward) {
    if (forward) forward_.emplace(pipelines);
}

void ViewPasses::prepare(FrameRecord& frame, const RenderScene& scene, const std::optional<SunRecord>& sun) {
    if (forward_ && frame.msaa > 0) forward_->prepare(frame);
    if (rays_ && has(frame.flags, frame_is_hybrid)) rays_->prepare(frame);
    if (sun && frame.cascade_count > 0) shadows_.prepare(frame, scene, sun->to_sun);
    lamp_cells_.prepare(frame);
    clouds_.prepare(frame);
    ambience_.prepare(frame);
    film_.prepare(frame);
}

bool ViewPasses::draw(Recorder& recorder, FrameRecord& frame, FrameReport& report, const std::function<void()>& then) {
    const ForwardPass* forward = forward_ && frame.msaa > 0 ? &*forward_ : nullptr;
    const TracedEffects* rays = rays_ && has(frame.flags, frame_is_hybrid) ? &*rays_ : nullptr;
    const bool whole = triangles_.submit(recorder, frame, report, [&] {
        triangles_.find_surfaces(recorder, frame, forward);
        triangles_.find_layers(recorder, frame);
        shadows_.update(recorder, frame, triangles_);
        lamp_cells_.update(recorder, frame);
        clouds_.draw(recorder, frame);
        if (rays != nullptr) rays->find_shadows(recorder, frame);
        film_.find_occlusion(recorder, frame, rays);
        ambience_.read_probes(recorder, frame);
        ambience_.read_environment(recorder, frame);
        ambience_.find_fog(recorder, frame);
        if (forward != nullptr) forward->shade(recorder, frame);
        film_.shade(recorder, frame, rays);
        film_.blend(recorder, frame);
        film_.find_reflections(recorder, frame, rays);
        film_.resolve(recorder, frame);
        then();
    });
    if (whole) shadows_.keep(frame);
    return whole;
}

}  // namespace candela::gpu
