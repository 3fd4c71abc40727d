#pragma once

#include "core/math.h"

namespace candela {

// The world, moved so that the camera is near the origin and scaled so that the scene's radius is about 1.
// Floats are then precise where it shows, and no offset or square depends on the file's units.
struct RenderSpace {
    dvec3 origin{0};
    double scale = 1;  // Render units in a metre: a power of two.

    [[nodiscard]] vec3 point(const dvec3& world) const { return {(world - origin) * scale}; }
    [[nodiscard]] dvec3 world_point(const vec3& point) const { return origin + dvec3(point) / scale; }
    [[nodiscard]] dmat4 render_from(const dmat4& world_from_object) const {
        dmat4 matrix(dmat3(world_from_object) * scale);
        matrix[3] = dvec4((dvec3(world_from_object[3]) - origin) * scale, 1);
        return matrix;
    }
    bool operator==(const RenderSpace&) const = default;
};

}  // namespace candela
