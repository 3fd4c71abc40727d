#pragma once

#include <memory>

#include "gpu/gpu_info.h"
#include "render/renderer.h"

namespace candela {

namespace gpu {
class Buffer;
class Device;
}  // namespace gpu

std::shared_ptr<const gpu::Device> open_gpu(const GpuChooser& choose);

class GpuRenderer : public Renderer {
public:
    // The last shot's sRGB picture, where it lies.
    [[nodiscard]] virtual const gpu::Buffer& picture() const = 0;

    virtual void replace_shaders(const ShaderCode& code) = 0;
};

// It draws in raster mode and, with `forward`, in that too. Every pipeline that any setting could need is compiled
// here, through `store`.
std::unique_ptr<GpuRenderer> make_gpu_rasteriser(std::shared_ptr<const gpu::Device> device, bool forward,
                                                 const Store& store);

}  // namespace candela
