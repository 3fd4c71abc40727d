#pragma once

// GLSL's types and built-in functions over SIMD lanes.

#include <array>
#include <bit>
#include <concepts>

#include <xsimd/xsimd.hpp>

#include "core/math.h"

#define WIDE [[gnu::always_inline]] inline

namespace candela::lanes {

using FloatBatch = xsimd::batch<float>;
using UintBatch = xsimd::batch<uint32_t>;
constexpr size_t lane_count = FloatBatch::size;

// NOLINTBEGIN(google-explicit-constructor): one value stands for itself in every lane, as it does in GLSL.
struct Mask {
    xsimd::batch_bool<float> batch;

    Mask() = default;
    WIDE Mask(bool all) : batch(all) {}
    WIDE Mask(xsimd::batch_bool<float> lanes) : batch(lanes) {}
    WIDE Mask(xsimd::batch_bool<uint32_t> lanes) : batch(xsimd::batch_bool_cast<float>(lanes)) {}

    // Bit i is lane i.
    [[nodiscard]] WIDE uint32_t bits() const { return static_cast<uint32_t>(batch.mask()); }
};

WIDE Mask operator&&(Mask a, Mask b) { return a.batch & b.batch; }
WIDE Mask operator||(Mask a, Mask b) { return a.batch | b.batch; }
WIDE Mask operator!(Mask a) { return !a.batch; }
WIDE Mask operator!=(Mask a, Mask b) { return a.batch ^ b.batch; }
WIDE bool some(Mask mask) { return xsimd::any(mask.batch); }

struct Float;

// Conversions between Uint and Float hold for values below 2^31.
struct Uint {
    UintBatch batch;

    Uint() = default;
    WIDE Uint(uint32_t all) : batch(all) {}
    WIDE Uint(UintBatch lanes) : batch(lanes) {}
    WIDE explicit Uint(Float value);

    [[nodiscard]] WIDE std::array<uint32_t, lane_count> array() const {
        return std::bit_cast<std::array<uint32_t, lane_count>>(batch);
    }
};

struct Float {
    FloatBatch batch;

    Float() = default;
    WIDE Float(float all) : batch(all) {}
    WIDE Float(FloatBatch lanes) : batch(lanes) {}
    WIDE explicit Float(Uint value) : batch(xsimd::to_float(xsimd::bitwise_cast<int32_t>(value.batch))) {}
};
// NOLINTEND(google-explicit-constructor)

WIDE Uint::Uint(Float value) : batch(xsimd::bitwise_cast<uint32_t>(xsimd::to_int(value.batch))) {}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and operators.
#define ARITHMETIC(Type, op)                                             \
    WIDE Type operator op(Type a, Type b) { return a.batch op b.batch; } \
    WIDE Type& operator op## = (Type & a, Type b) { return a = a op b; }
#define COMPARISON(Type, op) \
    WIDE Mask operator op(Type a, Type b) { return a.batch op b.batch; }
#define FUNCTION(name) \
    WIDE Float name(Float a) { return xsimd::name(a.batch); }
// NOLINTEND(bugprone-macro-parentheses)

ARITHMETIC(Float, +)
ARITHMETIC(Float, -)
ARITHMETIC(Float, *)
ARITHMETIC(Float, /)
ARITHMETIC(Uint, +)
ARITHMETIC(Uint, -)
ARITHMETIC(Uint, *)
ARITHMETIC(Uint, &)
ARITHMETIC(Uint, |)
ARITHMETIC(Uint, ^)
COMPARISON(Float, <)
COMPARISON(Float, <=)
COMPARISON(Float, >)
COMPARISON(Float, >=)
COMPARISON(Float, ==)
COMPARISON(Uint, <)
COMPARISON(Uint, ==)
COMPARISON(Uint, !=)
FUNCTION(abs)
FUNCTION(exp)
FUNCTION(floor)
FUNCTION(log2)
FUNCTION(sqrt)

#undef ARITHMETIC
#undef COMPARISON
#undef FUNCTION

WIDE Float operator-(Float a) { return -a.batch; }
WIDE Uint operator<<(Uint a, uint32_t shift) { return a.batch << static_cast<int>(shift); }
WIDE Uint operator>>(Uint a, uint32_t shift) { return a.batch >> static_cast<int>(shift); }
WIDE Uint operator>>(Uint a, Uint shift) { return a.batch >> shift.batch; }
WIDE Float select(Mask mask, Float yes, Float no) { return xsimd::select(mask.batch, yes.batch, no.batch); }
WIDE Uint select(Mask mask, Uint yes, Uint no) {
    return xsimd::select(xsimd::batch_bool_cast<uint32_t>(mask.batch), yes.batch, no.batch);
}
WIDE Float min(Float a, Float b) { return xsimd::min(a.batch, b.batch); }
WIDE Float max(Float a, Float b) { return xsimd::max(a.batch, b.batch); }
WIDE Uint min(Uint a, Uint b) { return xsimd::min(a.batch, b.batch); }
WIDE Uint max(Uint a, Uint b) { return xsimd::max(a.batch, b.batch); }
WIDE Float clamp(Float a, Float low, Float high) { return min(max(a, low), high); }
WIDE Float mix(Float a, Float b, Float t) { return a + (b - a) * t; }
WIDE Float pow(Float a, Float b) { return xsimd::pow(a.batch, b.batch); }
WIDE Uint float_bits(Float a) { return xsimd::bitwise_cast<uint32_t>(a.batch); }
WIDE Float float_from_bits(Uint bits) { return xsimd::bitwise_cast<float>(bits.batch); }

WIDE Float smoothstep(Float low, Float high, Float a) {
    const Float t = clamp((a - low) / (high - low), 0.0f, 1.0f);
    return t * t * (3.0f - 2.0f * t);
}

WIDE Float atan2(Float y, Float x) { return xsimd::atan2(y.batch, x.batch); }

WIDE Uint reverse_bits(Uint bits) {
    bits = bits << 16u | bits >> 16u;
    bits = (bits & 0x00ff00ffu) << 8u | (bits >> 8u & 0x00ff00ffu);
    bits = (bits & 0x0f0f0f0fu) << 4u | (bits >> 4u & 0x0f0f0f0fu);
    bits = (bits & 0x33333333u) << 2u | (bits >> 2u & 0x33333333u);
    return (bits & 0x55555555u) << 1u | (bits >> 1u & 0x55555555u);
}

struct Vec2 {
    Float x, y;

    Vec2() = default;
    WIDE explicit Vec2(Float all) : x(all), y(all) {}
    WIDE Vec2(Float first, Float second) : x(first), y(second) {}
    WIDE explicit Vec2(const vec2& all) : x(all.x), y(all.y) {}
};

struct Vec3 {
    Float x, y, z;

    Vec3() = default;
    WIDE explicit Vec3(Float all) : x(all), y(all), z(all) {}
    WIDE Vec3(Float first, Float second, Float third) : x(first), y(second), z(third) {}
    WIDE explicit Vec3(const vec3& all) : x(all.x), y(all.y), z(all.z) {}
};

struct Vec4 {
    Float x, y, z, w;

    Vec4() = default;
    WIDE explicit Vec4(Float all) : x(all), y(all), z(all), w(all) {}
    WIDE Vec4(Float first, Float second, Float third, Float last) : x(first), y(second), z(third), w(last) {}
    WIDE Vec4(const Vec3& first, Float last) : x(first.x), y(first.y), z(first.z), w(last) {}
    WIDE explicit Vec4(const vec4& all) : x(all.x), y(all.y), z(all.z), w(all.w) {}
};

struct Uvec2 {
    Uint x, y;
};

struct Uvec4 {
    Uint x, y, z, w;
};

template <class T>
concept Vector = std::same_as<T, Vec2> || std::same_as<T, Vec3> || std::same_as<T, Vec4>;

template <Vector V, class Combine>
WIDE V each(const V& a, const V& b, const Combine& combine) {
    V result = a;
    result.x = combine(a.x, b.x);
    result.y = combine(a.y, b.y);
    if constexpr (sizeof(V) > sizeof(Vec2)) result.z = combine(a.z, b.z);
    if constexpr (sizeof(V) > sizeof(Vec3)) result.w = combine(a.w, b.w);
    return result;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is an operator.
#define COMPONENTWISE(op)                                                                          \
    template <Vector V>                                                                            \
    WIDE V operator op(const V& a, const V& b) {                                                   \
        return each(a, b, [](Float p, Float q) __attribute__((always_inline)) { return p op q; }); \
    }                                                                                              \
    template <Vector V>                                                                            \
    WIDE V& operator op## = (V & a, const V& b) {                                                  \
        return a = a op b;                                                                         \
    }
// NOLINTEND(bugprone-macro-parentheses)

COMPONENTWISE(+)
COMPONENTWISE(-)
COMPONENTWISE(*)
COMPONENTWISE(/)

#undef COMPONENTWISE

template <Vector V>
WIDE V operator*(const V& a, Float b) {
    return a * V(b);
}

template <Vector V>
WIDE V operator/(const V& a, Float b) {
    return a * V(1.0f / b);
}

template <Vector V>
WIDE V operator-(const V& a) {
    return V(Float(0.0f)) - a;
}

template <Vector V>
WIDE V mix(const V& a, const V& b, Float t) {
    return a + (b - a) * t;
}

template <Vector V>
WIDE V select(Mask mask, const V& yes, const V& no) {
    return each(yes, no, [mask](Float p, Float q) { return select(mask, p, q); });
}

template <Vector V>
WIDE V min(const V& a, const V& b) {
    return each(a, b, [](Float p, Float q) { return min(p, q); });
}

template <Vector V>
WIDE V max(const V& a, const V& b) {
    return each(a, b, [](Float p, Float q) { return max(p, q); });
}

template <Vector V>
WIDE V abs(const V& a) {
    return each(a, a, [](Float p, Float) { return abs(p); });
}

template <Vector V>
WIDE V floor(const V& a) {
    return each(a, a, [](Float p, Float) { return floor(p); });
}

template <Vector V>
WIDE V exp(const V& a) {
    return each(a, a, [](Float p, Float) { return exp(p); });
}

WIDE Float dot(const Vec2& a, const Vec2& b) { return a.x * b.x + a.y * b.y; }
WIDE Float dot(const Vec3& a, const Vec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
WIDE Float length(const Vec3& a) { return sqrt(dot(a, a)); }
WIDE Vec3 normalize(const Vec3& a) { return a / length(a); }
WIDE Vec3 cross(const Vec3& a, const Vec3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// The cosine and sine of a share of a whole turn, from Taylor series on a quarter of the angle.
WIDE Vec2 on_circle(Float turns) {
    const Float a = (turns - floor(turns + 0.5f)) * 1.57079633f;
    const Float a2 = a * a;
    const Float s = a * (1.0f + a2 * (-1.0f / 6 + a2 * (1.0f / 120 + a2 * (-1.0f / 5040 + a2 * (1.0f / 362880)))));
    const Float c = 1.0f + a2 * (-0.5f + a2 * (1.0f / 24 + a2 * (-1.0f / 720 + a2 * (1.0f / 40320))));
    const Vec2 half(c * c - s * s, 2.0f * c * s);
    return {half.x * half.x - half.y * half.y, 2.0f * half.x * half.y};
}

}  // namespace candela::lanes
