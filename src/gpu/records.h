#pragma once

#include "render/clouds.h"
#include "render/deform.h"
#include "render/overlay.h"
#include "render/volumes.h"

namespace candela::gpu {

using namespace shading;

// clang-format off
#include "gpu/record_text.h"
#include "gpu/trace_text.h"
#include "gpu/frame_text.h"
// clang-format on

constexpr size_t area(uvec2 size) { return size_t{size.x} * size.y; }

}  // namespace candela::gpu
