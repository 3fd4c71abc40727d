#pragma once

// How C++ reads the shading text's own words. dialect/dialect.glsl says the same for GLSL.

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define SHADING inline
#define INLINED [[gnu::always_inline]] inline
#define CONSTANT inline constexpr
#define UNROLLED _Pragma("GCC unroll 18")
#define ROLLED
#define PRECISE
#define In(Type) const Type&
#define InOut(Type) Type&
#define Array(Type) const Type*
#define OutArray(Type) Type*
#define AT(array, index) array[index]
#define DECLARE_ARRAY(Type, alignment) static_assert(sizeof(Type) % (alignment) == 0)
#define FETCH(Type, array, index) gather<Type>(array, index)
// NOLINTEND(bugprone-macro-parentheses)
