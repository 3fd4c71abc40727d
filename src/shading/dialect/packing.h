#pragma once

// GLSL's small forms of numbers, over SIMD lanes.

#include "shading/dialect/wide.h"

namespace candela::lanes {

// Of two half floats that are finite and not negative. The thread must take denormal numbers for zero.
WIDE Vec2 unpack_half_pair(Uint bits) {
    return Vec2(float_from_bits((bits & 0xffffu) << 13u), float_from_bits(bits >> 16u << 13u)) * 0x1p112f;
}

WIDE Uint pack_bytes(const Vec4& values) {
    return Uint(values.x) | Uint(values.y) << 8u | Uint(values.z) << 16u | Uint(values.w) << 24u;
}

WIDE Uint pack_unsigned(const Vec4& values) {
    return pack_bytes(min(max(values, Vec4(0.0f)), Vec4(1.0f)) * 255.0f + Vec4(0.5f));
}

WIDE Uint pack_signed(const Vec4& values) {
    return pack_bytes(min(max(values, Vec4(-1.0f)), Vec4(1.0f)) * 127.0f + Vec4(128.5f)) ^ 0x80808080u;
}

WIDE Vec4 unpack_signed(Uint bits) {
    constexpr uint32_t top = 0xff000000u;
    return Vec4(Float(bits << 24u), Float(bits << 16u & top), Float(bits << 8u & top), Float(bits & top)) *
           (0x1p-24f / 127);
}

}  // namespace candela::lanes
