// How GLSL reads the shading text's own words. dialect/macros.h says the same for C++.

#extension GL_EXT_buffer_reference : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require

#define SHADING
#define INLINED
#define CONSTANT const
#define UNROLLED [[unroll]]
#define ROLLED [[dont_unroll]]
#define PRECISE precise
#define In(Type) Type
#define InOut(Type) inout Type
#define Array(Type) Type##Array
#define OutArray(Type) Type##Array
#define AT(array, index) array.at[index]
#define FETCH(Type, array, index) array.at[index]
#define DECLARE_ARRAY(Type, alignment) \
    layout(buffer_reference, scalar, buffer_reference_align = alignment) buffer Type##Array { Type at[]; }

#define Float float
#define Uint uint
#define Mask bool
#define Vec2 vec2
#define Vec3 vec3
#define Vec4 vec4
#define Uvec2 uvec2
#define Uvec4 uvec4

layout(constant_id = 1) const bool allows_finishes = true;

bool some(bool mask) { return mask; }
float select(bool mask, float yes, float no) { return mask ? yes : no; }
uint select(bool mask, uint yes, uint no) { return mask ? yes : no; }
vec2 select(bool mask, vec2 yes, vec2 no) { return mask ? yes : no; }
vec3 select(bool mask, vec3 yes, vec3 no) { return mask ? yes : no; }
vec4 select(bool mask, vec4 yes, vec4 no) { return mask ? yes : no; }
float atan2(float y, float x) { return atan(y, x); }
uint float_bits(float value) { return floatBitsToUint(value); }
float float_from_bits(uint bits) { return uintBitsToFloat(bits); }
vec2 unpack_half_pair(uint bits) { return unpackHalf2x16(bits); }
uint pack_unsigned(vec4 values) { return packUnorm4x8(values); }
uint pack_signed(vec4 values) { return packSnorm4x8(values); }
vec4 unpack_signed(uint bits) { return unpackSnorm4x8(bits); }
uint reverse_bits(uint bits) { return bitfieldReverse(bits); }
vec2 on_circle(float turns) { return vec2(cos(6.28318531 * turns), sin(6.28318531 * turns)); }
