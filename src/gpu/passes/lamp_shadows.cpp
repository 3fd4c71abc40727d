#include "gpu/passes/lamp_shadows.h"

namespace candela::gpu {

void LampShadows::update(Recorder& recorder, TrianglePasses& triangles, FrameRecord& frame, const RenderScene& scene,
                         FrameReport& report) {
    if (has(frame.flags, frame_is_depth)) return;
    const size_t texels = cube_faces * area(uvec2(frame.lamp_shadow_size));
    const size_t bytes = texels * sizeof(uint32_t);
    if (maps_.provide(device_, frame.lamp_shadows, frame.lamp_shadow_count * texels)) drawn_.clear();
    drawn_.resize(frame.lamp_shadow_count);

    for (uint32_t lamp = 0; lamp < frame.lamp_shadow_count; ++lamp) {
        const vec3 position = scene.lamps()[lamp].position;
        const Digest wanted = shadow_content(scene, frame.lamp_shadow_size, frame.lod_error, position);
        if (drawn_[lamp] == wanted) continue;
        drawn_[lamp] = {};
        FrameRecord from_lamp = frame;
        from_lamp.size = uvec2(1);
        from_lamp.blur = 1;
        from_lamp.shadows = maps_.address<uint32_t>(lamp * bytes);
        for (uint32_t face = 0; face < cube_faces; ++face)
            from_lamp.views[1 + face] = cube_face(position, face, frame.lamp_shadow_size);
        const auto record = [&] {
            recorder.pass(target_names[target_lamp]);
            recorder.clear(maps_, bytes, lamp * bytes);
            triangles.draw(recorder, from_lamp, target_lamp);
        };
        while (!triangles.submit(recorder, from_lamp, report, record)) continue;
        drawn_[lamp] = wanted;
    }
}

}  // namespace candela::gpu
