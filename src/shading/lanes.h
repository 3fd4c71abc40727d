#pragma once

// The shading text as C++, a SIMD register at a time. Each word of a record becomes a register.
// The width is that of the instruction set that the including file is compiled for.

#include "shading/dialect/gather.h"
#include "shading/dialect/wide.h"
#include "shading/scalar.h"

namespace candela::lanes {

using shading::allows_finishes, shading::Display, shading::Tables, shading::Tracing, shading::View, shading::uint;

#ifdef RASTERISED
constexpr bool is_rasterised = true;
#else
constexpr bool is_rasterised = false;
#endif

// clang-format off
#include "shading/constants.h"
#include "shading/records.h"
#include "shading/mip_level.h"
#include "shading/dialect/texture_filter.h"
#include "shading/text.h"
// clang-format on

}  // namespace candela::lanes
