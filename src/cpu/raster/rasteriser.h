#pragma once

#include <memory>

#include "render/renderer.h"

namespace candela {

std::unique_ptr<Renderer> make_cpu_rasteriser();

}  // namespace candela
