#pragma once

#include "core/mip_chain.h"
#include "gpu/gpu_renderer.h"
#include "render/overlay.h"

namespace candela {

// What a window system must give.
struct WindowSurface {
    std::vector<const char*> extensions;        // Of the instance.
    std::function<void*(void* instance)> make;  // From a VkInstance to a VkSurfaceKHR.
};

// Shows a picture and an overlay in a window. It keeps its own copy of the picture, so it can go on showing that while
// another thread draws the next. Its functions throw Failure.
class Presenter {
public:
    Presenter() = default;
    Presenter(const Presenter&) = delete;
    Presenter& operator=(const Presenter&) = delete;
    virtual ~Presenter() = default;

    // For a renderer whose pictures are never to leave the GPU.
    [[nodiscard]] virtual std::shared_ptr<const gpu::Device> device() const = 0;
    [[nodiscard]] virtual const GpuInfo& gpu() const = 0;

    virtual void take(const GpuRenderer& renderer, uvec2 size) = 0;
    virtual void take(const Image<Rgba8>& picture) = 0;

    // The picture is stretched over the window. It gives false where the window had no image to give.
    virtual bool present(uvec2 window_size, bool vsync, const Overlay& overlay) = 0;
};

// `atlas` is the overlay's one texture.
std::unique_ptr<Presenter> make_presenter(const WindowSurface& window, const GpuChooser& choose, const MipChain& atlas,
                                          const Store& store);

}  // namespace candela
