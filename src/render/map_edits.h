#pragma once

// Changes to an equirectangular map of radiance. Angles are in radians.

#include "core/image.h"

namespace candela {

// A texel that is a stray value becomes a usable one.
inline vec4 mended(const vec4& texel) { return is_finite(texel) ? glm::clamp(texel, 0.0f, 1e15f) : vec4(0); }

// About the vertical, from +Z toward +X, and with its radiance multiplied by `strength`.
Image<vec4> turned_map(Image<vec4> map, float angle, float strength);

// Under a Gaussian with the deviation `angle`. It has no more texels than that needs.
Image<vec4> blurred_map(const Image<vec4>& map, float angle);

}  // namespace candela
