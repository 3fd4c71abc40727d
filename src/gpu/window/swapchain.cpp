#include "gpu/window/swapchain.h"

#include <algorithm>

#include "gpu/vulkan/image.h"

namespace candela::gpu {
namespace {

constexpr std::string_view doing = "showing a frame";
constexpr uint64_t patience_ns = 100'000'000;

// Calls one of Vulkan's functions that fill a list, first for its length.
template <class Item, class... Owners>
std::vector<Item> list_of(const auto& list, Owners... owners) {
    uint32_t count = 0;
    check(list(owners..., &count, nullptr), doing);
    std::vector<Item> items(count);
    check(list(owners..., &count, items.data()), doing);
    items.resize(count);
    return items;
}

// The picture is already encoded, so a format that encodes nothing is best.
VkSurfaceFormatKHR choose_format(const Device& device, VkSurfaceKHR surface) {
    const auto formats = list_of<VkSurfaceFormatKHR>(vkGetPhysicalDeviceSurfaceFormatsKHR, device.physical(), surface);
    return std::ranges::max(formats, {}, [](const VkSurfaceFormatKHR& offer) {
        return std::pair(offer.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR,
                         offer.format == VK_FORMAT_B8G8R8A8_UNORM || offer.format == VK_FORMAT_R8G8B8A8_UNORM);
    });
}

Owned<VkSemaphore> make_semaphore(const Device& device) {
    return device.make(vkCreateSemaphore, vkDestroySemaphore, {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO});
}

}  // namespace

Swapchain::Swapchain(const Device& device, VkSurfaceKHR surface)
    : device_(device), surface_(surface), format_(choose_format(device, surface)), acquired_(make_semaphore(device)) {}

VkPresentModeKHR Swapchain::present_mode() const {
    const auto modes =
        list_of<VkPresentModeKHR>(vkGetPhysicalDeviceSurfacePresentModesKHR, device_.physical(), surface_);
    for (const VkPresentModeKHR mode : {VK_PRESENT_MODE_MAILBOX_KHR, VK_PRESENT_MODE_IMMEDIATE_KHR}) {
        if (!vsync_ && std::ranges::contains(modes, mode)) return mode;
    }
    return VK_PRESENT_MODE_FIFO_KHR;
}

bool Swapchain::rebuild() {
    VkSurfaceCapabilitiesKHR offer;
    check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device_.physical(), surface_, &offer), doing);
    const auto of = [](VkExtent2D extent) { return uvec2(extent.width, extent.height); };
    size_ = offer.currentExtent.width != UINT32_MAX
                ? of(offer.currentExtent)
                : glm::clamp(window_size_, of(offer.minImageExtent), of(offer.maxImageExtent));
    if (size_.x == 0 || size_.y == 0) return false;

    check(device_.with_queue(vkQueueWaitIdle), doing);
    slots_.clear();
    const VkFlags alphas = offer.supportedCompositeAlpha;
    swapchain_ = device_.make(vkCreateSwapchainKHR, vkDestroySwapchainKHR,
                              {.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                               .surface = surface_,
                               .minImageCount = std::min(std::max(offer.minImageCount, 3u),
                                                         offer.maxImageCount == 0 ? ~0u : offer.maxImageCount),
                               .imageFormat = format_.format,
                               .imageColorSpace = format_.colorSpace,
                               .imageExtent = {size_.x, size_.y},
                               .imageArrayLayers = 1,
                               .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
                               .preTransform = offer.currentTransform,
                               .compositeAlpha = static_cast<VkCompositeAlphaFlagBitsKHR>(alphas & -alphas),
                               .presentMode = present_mode(),
                               .clipped = VK_TRUE,
                               .oldSwapchain = swapchain_.get()});
    for (VkImage image : list_of<VkImage>(vkGetSwapchainImagesKHR, device_.handle(), swapchain_.get()))
        slots_.push_back(
            {image, make_view(device_, image, format_.format, VK_IMAGE_ASPECT_COLOR_BIT), make_semaphore(device_)});
    outdated_ = false;
    return true;
}

std::optional<Canvas> Swapchain::begin(Commands& commands, uvec2 window_size, bool vsync) {
    commands.wait();
    outdated_ |= std::exchange(window_size_, window_size) != window_size;
    outdated_ |= std::exchange(vsync_, vsync) != vsync;
    if (window_size.x == 0 || window_size.y == 0 || (outdated_ && !rebuild())) return std::nullopt;

    const VkResult result =
        vkAcquireNextImageKHR(device_.handle(), swapchain_.get(), patience_ns, acquired_.get(), nullptr, &current_);
    outdated_ = result == VK_ERROR_OUT_OF_DATE_KHR;
    if (outdated_ || result == VK_TIMEOUT || result == VK_NOT_READY) return std::nullopt;
    check(result, doing);
    commands.change_layout(slots_[current_].image, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
    return Canvas{size_, slots_[current_].view.get()};
}

void Swapchain::present(Commands& commands) {
    VkSemaphore drawn = slots_[current_].drawn.get();
    VkSwapchainKHR swapchain = swapchain_.get();
    commands.change_layout(slots_[current_].image, VK_IMAGE_LAYOUT_GENERAL, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    commands.submit(acquired_.get(), drawn);
    const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                .waitSemaphoreCount = 1,
                                .pWaitSemaphores = &drawn,
                                .swapchainCount = 1,
                                .pSwapchains = &swapchain,
                                .pImageIndices = &current_};
    const VkResult result = device_.with_queue([&](VkQueue queue) { return vkQueuePresentKHR(queue, &info); });
    outdated_ = result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR;
    if (!outdated_) check(result, doing);
}

}  // namespace candela::gpu
