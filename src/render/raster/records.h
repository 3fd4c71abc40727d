#pragma once

#include "render/clouds.h"

namespace candela::shading {

using glm::inversesqrt, glm::ivec3, glm::mat4x3, std::int64_t;

// clang-format off
#include "render/raster/record_text.h"
#include "render/raster/culling_text.h"
#include "render/raster/triangle_text.h"
// clang-format on

constexpr size_t area(uvec2 size) { return size_t{size.x} * size.y; }

}  // namespace candela::shading
