#pragma once

#include "shading/scalar.h"

namespace candela {

// Carries an instanced mesh into render space.
template <class Vec3, class Float>
struct PlacementOf {
    Vec3 x, y, z, translation;
    Vec3 normal_x, normal_y, normal_z;
    Float margin;  // What rounding in the change of space may add to a point.
};

using Placement = PlacementOf<vec3, float>;

// One placed geometry, as a kernel finds points on it. The members from `coverage` on are for rays.
struct Part {
    const shading::VertexRecord* vertices = nullptr;
    const shading::VertexExtraRecord* extras = nullptr;
    const uvec3* triangles = nullptr;
    const uint32_t* trails = nullptr;  // In the light tree.
    uint32_t material = 0;
    uint32_t material_flags = 0;
    uint32_t placement = 0;  // 0 where the vertices are already in render space.
    float winding = 1;
    float coverage = 1;  // Negative where it varies.
    uint8_t lobes = 0;   // Hits are sorted by these bits, so that a batch skips what none of it needs.
    bool extras_may_cut = false;
    bool single_sided = false;
    bool window = false;
};

constexpr size_t lobe_classes = 128;

}  // namespace candela
