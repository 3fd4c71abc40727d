#pragma once

#include "render/deform.h"
#include "render/overlay.h"
#include "render/raster/records.h"
#include "render/volumes.h"

namespace candela::gpu {

using namespace shading;

// clang-format off
#include "gpu/record_text.h"
#include "gpu/trace_text.h"
#include "gpu/frame_text.h"
// clang-format on

}  // namespace candela::gpu
