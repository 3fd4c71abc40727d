#pragma once

#include <span>

#include "core/math.h"

namespace candela::shading {

// The tables that albedo.h reads. Each is integrated when first asked for.
std::span<const vec2> ggx_albedo_table();
std::span<const vec2> stretched_albedo_table();
std::span<const float> glass_albedo_table();
std::span<const float> sheen_albedo_table();

}  // namespace candela::shading
