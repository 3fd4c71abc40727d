#include "gpu/presenter.h"

#include <cstring>

#include "gpu/records.h"
#include "gpu/vulkan/image.h"
#include "gpu/vulkan/pipelines.h"
#include "gpu/window/swapchain.h"

namespace candela {
namespace gpu {
namespace {

bool encodes_srgb(VkFormat format) {
    return format == VK_FORMAT_B8G8R8A8_SRGB || format == VK_FORMAT_R8G8B8A8_SRGB ||
           format == VK_FORMAT_A8B8G8R8_SRGB_PACK32;
}

class WindowPresenter final : public GpuPresenter {
public:
    WindowPresenter(const std::shared_ptr<const Instance>& instance, size_t index, const WindowSurface& window,
                    const MipChain& atlas, const Store& store)
        : surface_(static_cast<VkSurfaceKHR>(window.make(instance->handle.get())),
                   [instance](VkSurfaceKHR old) { vkDestroySurfaceKHR(instance->handle.get(), old, nullptr); }),
          device_(std::make_shared<const Device>(instance, index, true, surface_.get())),
          pipeline_(pipelines_.add({.shader = "overlay.vert",
                                    .variant = encodes_srgb(swapchain_.format()) ? 1u : 0u,
                                    .fragment = "overlay.frag",
                                    .colour = swapchain_.format(),
                                    .blends = true})) {
        pipelines_.compile(store);
        atlas_ = {*device_, staging_, atlas};
        staging_.finish();
        bindings_.set_textures(std::array{atlas_.view()});
        picture_.provide(*device_, frame_.picture, 0);
    }

    [[nodiscard]] std::shared_ptr<const Device> device() const override { return device_; }
    [[nodiscard]] const GpuInfo& gpu() const override { return device_->info(); }

    void take_from(const GpuRenderer& renderer, uvec2 size) override {
        make_room(size);
        const VkBufferCopy all{.size = area(size) * sizeof(Rgba8)};
        vkCmdCopyBuffer(commands_.record(), renderer.picture().handle(), picture_.handle(), 1, &all);
        commands_.submit();
        commands_.wait();
    }

    void take(const Image<Rgba8>& picture) override {
        make_room(picture.size());
        staging_.upload(picture.pixels(), picture_);
        staging_.finish();
    }

    bool present(uvec2 window_size, bool vsync, const Overlay& overlay) override {
        const std::optional<Canvas> canvas = swapchain_.begin(commands_, window_size, vsync);
        if (!canvas) return false;
        frame_.size = canvas->size;
        VkCommandBuffer commands = commands_.record();
        vkCmdUpdateBuffer(commands, bindings_.uniforms().handle(), 0, sizeof(frame_), &frame_);
        commands_.barrier();
        commands_.begin_drawing(*canvas);
        bindings_.bind(commands, VK_PIPELINE_BIND_POINT_GRAPHICS);
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_.handle.get());
        bindings_.push(commands, uvec4(0));
        vkCmdDraw(commands, 3, 1, 0, 0);
        draw_overlay(commands, overlay);
        vkCmdEndRendering(commands);
        swapchain_.present(commands_);
        return true;
    }

private:
    void make_room(uvec2 size) {
        commands_.wait();
        frame_.picture_size = uvec2(0);
        picture_.provide(*device_, frame_.picture, area(size));
        frame_.picture_size = size;
    }

    void draw_overlay(VkCommandBuffer commands, const Overlay& overlay) {
        if (overlay.vertices.empty()) return;
        const std::span bytes = std::as_bytes(std::span(overlay.vertices));
        vertices_.reserve(*device_, std::bit_ceil(bytes.size()), Buffer::Place::upload);
        std::memcpy(vertices_.mapped().data(), bytes.data(), bytes.size());
        bindings_.push(commands, {std::bit_cast<uvec2>(vertices_.address<OverlayVertex>()), 0, 0});
        uint32_t first = 0;
        for (const Overlay::Batch& batch : overlay.batches) {
            const vec2 low = glm::clamp(batch.low, vec2(0), vec2(frame_.size));
            const uvec2 size = glm::clamp(batch.high, low, vec2(frame_.size)) - low;
            const VkRect2D box{{static_cast<int32_t>(low.x), static_cast<int32_t>(low.y)}, {size.x, size.y}};
            vkCmdSetScissor(commands, 0, 1, &box);
            vkCmdDraw(commands, batch.vertex_count, 1, std::exchange(first, first + batch.vertex_count), 0);
        }
    }

    Owned<VkSurfaceKHR> surface_;
    std::shared_ptr<const Device> device_;
    Swapchain swapchain_{*device_, surface_.get()};
    Bindings bindings_{*device_, sizeof(FrameRecord)};
    Pipelines pipelines_{*device_, bindings_};
    const Pipeline& pipeline_;
    FrameRecord frame_{};
    GpuImage atlas_;
    Buffer picture_;
    Buffer vertices_;
    // These are last, since they wait for the GPU as they go.
    Commands commands_{*device_};
    Staging staging_{*device_};
};

}  // namespace
}  // namespace gpu

std::unique_ptr<GpuPresenter> make_presenter(const WindowSurface& window, const GpuChooser& choose,
                                             const MipChain& atlas, const Store& store) {
    const auto instance = std::make_shared<const gpu::Instance>(window.extensions);
    return std::make_unique<gpu::WindowPresenter>(instance, choose(instance->gpus), window, atlas, store);
}

}  // namespace candela
