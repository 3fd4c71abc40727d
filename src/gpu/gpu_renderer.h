#pragma once

#include "gpu/gpu_info.h"
#include "render/lent_picture.h"
#include "render/renderer.h"

namespace candela {

namespace gpu {
class Buffer;
class Device;
}  // namespace gpu

// `rays` asks for ray tracing, and `software` lets Candela's own driver stand in for a missing GPU.
std::shared_ptr<const gpu::Device> open_gpu(const GpuChooser& choose, bool rays, bool software);

class GpuRenderer : public Renderer {
public:
    // The last live shot's sRGB picture, where it lies.
    [[nodiscard]] virtual const gpu::Buffer& picture() const = 0;

    // The same, where the host can read and change it.
    virtual LentPicture lend_picture() = 0;

    virtual void replace_shaders(const ShaderCode& code) = 0;
};

// It draws in each shot's mode, which the device must be able to run, and in forward mode only with `forward`. Before
// a mode's first frame, every pipeline that its settings could need is compiled, through `store`.
std::unique_ptr<GpuRenderer> make_gpu_renderer(std::shared_ptr<const gpu::Device> device, bool forward, Store store);

}  // namespace candela
