#pragma once

// From a batch of hits to the points and materials that the shading text reads.

#include "cpu/kernel/batches.h"
#include "cpu/part.h"

namespace candela::lanes {

// `job` has the parts and their placements. aim(corners) gives the barycentric place among corners in render space.
template <class Job, class Aim>
HitPoint locate(const Job& job, const Tables& tables, Uint part_number, Uint triangle, const Aim& aim) {
    static constexpr shading::VertexExtraRecord plain{vec4(0), vec4(1), vec2(0)};
    std::array<Addresses<shading::VertexRecord>, 3> vertices;
    std::array<Addresses<shading::VertexExtraRecord>, 3> extras;
    Addresses<shading::MaterialRecord> materials;
    Addresses<Placement> placements;
    std::array<float, lane_count> windings;
    std::array<uint32_t, lane_count> trails;
    bool has_extras = false;
    bool instanced = false;
    const std::array<uint32_t, lane_count> parts = part_number.array();
    const std::array<uint32_t, lane_count> triangles = triangle.array();
    for (size_t lane = 0; lane < lane_count; ++lane) {
        const Part& part = job.parts[parts[lane]];
        const uvec3 corners = part.triangles[triangles[lane]];
#pragma GCC unroll 3
        for (int i = 0; i < 3; ++i) {
            vertices[i][lane] = part.vertices + corners[i];
            extras[i][lane] = part.extras != nullptr ? part.extras + corners[i] : &plain;
        }
        materials[lane] = tables.materials + part.material;
        placements[lane] = job.placements + part.placement;
        windings[lane] = part.winding;
        trails[lane] = part.trails != nullptr ? part.trails[triangles[lane]] : none;
        has_extras |= part.extras != nullptr;
        instanced |= part.placement != 0;
    }

    std::array corners{gather<VertexRecord>(vertices[0]), gather<VertexRecord>(vertices[1]),
                       gather<VertexRecord>(vertices[2])};
    PlacementOf<Vec3, Float> place;
    if (instanced) {
        place = gather<decltype(place)>(placements);
        for (VertexRecord& corner : corners) {
            corner.position = from_basis({place.x, place.y, place.z}, corner.position) + place.translation;
            corner.normal =
                unit_or(from_basis({place.normal_x, place.normal_y, place.normal_z}, corner.normal), Vec3(0.0f));
        }
    }

    const Vec2 barycentric = aim(corners);
    HitPoint at;
    SurfacePoint& point = at.point;
    point = point_on_triangle(corners[0], corners[1], corners[2], barycentric, std::bit_cast<Float>(windings));
    if (has_extras) {
        add_extras(point, gather<VertexExtraRecord>(extras[0]), gather<VertexExtraRecord>(extras[1]),
                   gather<VertexExtraRecord>(extras[2]), barycentric);
    }
    at.material = gather<MaterialRecord>(materials);
    at.margin = surface_margin(point.position, point.edge1, point.edge2, point.face_normal);
    at.bulge = bulge(point, corners[0], corners[1], corners[2], barycentric);
    at.trail = std::bit_cast<Uint>(trails);
    if (instanced) {
        const Float handedness = sign_of(dot(cross(place.x, place.y), place.z));
        point.tangent = Vec4(from_basis({place.x, place.y, place.z}, xyz(point.tangent)), point.tangent.w * handedness);
        at.margin += place.margin;
    }
    return at;
}

}  // namespace candela::lanes
