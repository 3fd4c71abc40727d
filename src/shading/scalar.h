#pragma once

// The shading text as C++, one value at a time. Its records are the ones that are stored and uploaded.

#include <bit>

#include "core/math.h"
#include "shading/dialect/macros.h"

namespace candela::shading {

using Float = float;
using Uint = uint32_t;
using Mask = bool;
using Vec2 = vec2;
using Vec3 = vec3;
using Vec4 = vec4;
using uint = uint32_t;

using glm::abs, glm::clamp, glm::exp, glm::floor, glm::log2, glm::max, glm::min, glm::mix, glm::pow, glm::sqrt;
using glm::smoothstep, std::atan2;

// A shader can be built without them, which spares it registers.
constexpr bool allows_finishes = true;
constexpr bool is_rasterised = false;

inline bool some(bool mask) { return mask; }

template <class T>
T select(bool mask, const T& yes, const T& no) {
    return mask ? yes : no;
}

template <class T>
const T& gather(const T* array, uint32_t index) {
    return array[index];
}

inline uint32_t reverse_bits(uint32_t bits) {
    bits = std::byteswap(bits);
    bits = (bits & 0x0f0f0f0fu) << 4 | (bits >> 4 & 0x0f0f0f0fu);
    bits = (bits & 0x33333333u) << 2 | (bits >> 2 & 0x33333333u);
    return (bits & 0x55555555u) << 1 | (bits >> 1 & 0x55555555u);
}

inline vec2 on_circle(float turns) { return {std::cos(6.28318531f * turns), std::sin(6.28318531f * turns)}; }

inline uint32_t float_bits(float value) { return std::bit_cast<uint32_t>(value); }

// The first texel of each mip level of each image.
using TexelTable = const uint32_t* const*;

inline uint32_t gather_texel(TexelTable table, uint32_t level, uint32_t texel) { return table[level][texel]; }

// clang-format off
#include "shading/constants.h"
#include "shading/records.h"
#include "shading/tables.h"
#include "shading/mip_level.h"
#include "shading/dialect/texture_filter.h"
#include "shading/text.h"
// clang-format on

}  // namespace candela::shading
