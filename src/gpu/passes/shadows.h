#pragma once

#include "gpu/passes/triangles.h"

namespace candela::gpu {

// What a light's shadow maps depend on.
struct ShadowContent {
    uint64_t geometry = 0;
    uint64_t materials = 0;
    uint32_t size = 0;
    uint32_t maps = 0;
    float lod_error = 0;
    vec3 light{0};  // The way to a sun, or the place of a lamp.

    bool operator==(const ShadowContent&) const = default;
};

// Cascaded shadow maps for one sun. Each is a little larger than the view needs, and is kept
// until the view leaves it.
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
    ShadowContent wanted_;
    ShadowContent drawn_;
    std::array<View, most_cascades> drawn_views_{};
};

}  // namespace candela::gpu
