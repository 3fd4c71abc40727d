#pragma once

#include "gpu/passes/triangles.h"
#include "render/raster/cascades.h"

namespace candela::gpu {

// Cascaded shadow maps for one sun.
class ShadowPass {
public:
    explicit ShadowPass(const Device& device) : device_(device) {}

    // Fits the frame's cascades to what its camera sees of the scene.
    void prepare(FrameRecord& frame, const RenderScene& scene, const vec3& to_sun);

    void update(Recorder& recorder, const FrameRecord& frame, const TrianglePasses& triangles) const;

    // Once a frame has been drawn whole.
    void keep(FrameRecord& frame);

private:
    const Device& device_;
    Buffer maps_;
    Cascades cascades_;
};

}  // namespace candela::gpu
