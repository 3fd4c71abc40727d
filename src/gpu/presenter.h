#pragma once

#include "core/mip_chain.h"
#include "gpu/gpu_renderer.h"
#include "render/presenter.h"

namespace candela {

// What a window system must give.
struct WindowSurface {
    std::vector<const char*> extensions;        // Of the instance.
    std::function<void*(void* instance)> make;  // From a VkInstance to a VkSurfaceKHR.
};

class GpuPresenter : public Presenter {
public:
    // For a renderer whose pictures are never to leave the GPU.
    [[nodiscard]] virtual std::shared_ptr<const gpu::Device> device() const = 0;
    [[nodiscard]] virtual const GpuInfo& gpu() const = 0;
    virtual void take_from(const GpuRenderer& renderer, uvec2 size) = 0;
};

// `atlas` is the overlay's one texture.
std::unique_ptr<GpuPresenter> make_presenter(const WindowSurface& window, const GpuChooser& choose,
                                             const MipChain& atlas, const Store& store);

}  // namespace candela
