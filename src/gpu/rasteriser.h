#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "gpu/gpu_info.h"
#include "render/renderer.h"

namespace candela {

// `choose` is given what list_gpus() would give, and names one by its index.
std::unique_ptr<Renderer> make_gpu_rasteriser(const std::function<size_t(const std::vector<GpuInfo>&)>& choose);

}  // namespace candela
