#pragma once

#include "shading/scalar.h"

namespace candela::gpu {

using namespace shading;
using glm::mat4x3;

#include "gpu/record_text.h"

}  // namespace candela::gpu
