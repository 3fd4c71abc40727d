#pragma once

#include <span>
#include <vector>

#include "core/math.h"

namespace candela {

// Twice the polygon's area, along its normal.
dvec3 area_vector(std::span<const dvec3> polygon);

// Replaces `triangles` with those that cover a polygon, which may be concave, as indices of its corners. It gives false
// for a concave one past the limit.
[[nodiscard]] bool triangulate(std::span<const dvec3> polygon, std::vector<uvec3>& triangles);

}  // namespace candela
