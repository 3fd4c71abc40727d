#pragma once

#include <span>

#include "core/math.h"

namespace candela::shading {

// The tables behind ggx_albedo() and glass_albedo(). Each is integrated when first asked for.
std::span<const vec2> ggx_albedo_table();
std::span<const float> glass_albedo_table();

}  // namespace candela::shading
