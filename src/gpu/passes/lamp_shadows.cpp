#include "gpu/passes/lamp_shadows.h"

#include "gpu/passes/triangles.h"

namespace candela::gpu {
namespace {

size_t cube_bytes(const FrameRecord& frame) {
    return sizeof(uint32_t) * cube_faces * frame.lamp_shadow_size * frame.lamp_shadow_size;
}

}  // namespace

void LampShadows::prepare(FrameRecord& frame, const RenderScene& scene, uint32_t most, uint32_t size) {
    // The cubes take at most 1 GiB.
    const uint32_t count = std::min({frame.tables.lamp_count, most, (1u << 28) / (cube_faces * size * size)});
    frame.lamp_shadow_size = size;
    frame.lamp_shadow_count = count;
    maps_.provide(device_, frame.lamp_shadows, count * cube_bytes(frame) / sizeof(uint32_t));

    wanted_.resize(count);
    // Another count may have made the buffer anew.
    if (drawn_.size() != count) drawn_.assign(count, {});
    for (uint32_t lamp = 0; lamp < count; ++lamp) {
        wanted_[lamp] = {scene.revisions().geometry, scene.revisions().materials, size, scene.lamps()[lamp].position};
        if (is_stale(lamp)) drawn_[lamp] = {};
    }
}

FrameRecord LampShadows::aim(FrameRecord frame, const RenderScene& scene, uint32_t lamp) const {
    frame.shadows = maps_.address<uint32_t>(lamp * cube_bytes(frame));
    for (uint32_t face = 0; face < cube_faces; ++face)
        frame.views[1 + face] = cube_face(scene.lamps()[lamp].position, face, frame.lamp_shadow_size);
    return frame;
}

void LampShadows::draw(Recorder& recorder, const FrameRecord& from_lamp, uint32_t lamp) const {
    recorder.pass(target_names[target_lamp]);
    recorder.clear(maps_, cube_bytes(from_lamp), lamp * cube_bytes(from_lamp));
    TrianglePasses::draw(recorder, from_lamp, target_lamp);
}

}  // namespace candela::gpu
