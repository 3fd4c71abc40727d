#include "gpu/passes/shadows.h"

#include <utility>

namespace candela::gpu {
namespace {

size_t cascade_bytes(const FrameRecord& frame) { return sizeof(uint32_t) * frame.shadow_size * frame.shadow_size; }

}  // namespace

void ShadowPass::prepare(FrameRecord& frame, const RenderScene& scene, const vec3& to_sun) {
    maps_.provide(device_, frame.shadows, frame.cascade_count * cascade_bytes(frame) / sizeof(uint32_t));
    frame.stale_cascades = cascades_.fit(std::span(frame.views).first(1 + frame.cascade_count), frame.shadow_size,
                                         frame.lod_error, scene, to_sun);
}

void ShadowPass::update(Recorder& recorder, const FrameRecord& frame, const TrianglePasses& triangles) const {
    if (frame.stale_cascades == 0) return;
    recorder.pass(target_names[target_shadows]);
    for (uint32_t i = 0; i < frame.cascade_count; ++i) {
        if (has(frame.stale_cascades, 1u << i)) recorder.clear(maps_, cascade_bytes(frame), i * cascade_bytes(frame));
    }
    triangles.draw(recorder, frame, target_shadows);
}

void ShadowPass::keep(FrameRecord& frame) {
    if (std::exchange(frame.stale_cascades, 0) != 0) cascades_.keep();
}

}  // namespace candela::gpu
