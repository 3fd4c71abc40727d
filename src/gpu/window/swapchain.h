#pragma once

#include <optional>

#include "gpu/vulkan/commands.h"

namespace candela::gpu {

// A window's images. They are made anew whenever the window has changed.
class Swapchain {
public:
    Swapchain(const Device& device, VkSurfaceKHR surface);
    Swapchain(const Swapchain&) = delete;
    Swapchain& operator=(const Swapchain&) = delete;
    ~Swapchain() { std::ignore = device_.with_queue(vkQueueWaitIdle); }

    [[nodiscard]] VkFormat format() const { return format_.format; }

    // Takes an image, and records its change to the general layout. Empty where the window has none to give just now.
    std::optional<Canvas> begin(Commands& commands, uvec2 window_size, bool vsync);

    // Submits the commands, and shows the image.
    void present(Commands& commands);

private:
    struct Slot {
        VkImage image;
        Owned<VkImageView> view;
        Owned<VkSemaphore> drawn;
    };

    bool rebuild();
    [[nodiscard]] VkPresentModeKHR present_mode() const;

    const Device& device_;
    VkSurfaceKHR surface_;
    VkSurfaceFormatKHR format_;
    Owned<VkSemaphore> acquired_;
    Owned<VkSwapchainKHR> swapchain_;
    std::vector<Slot> slots_;
    uint32_t current_ = 0;
    uvec2 window_size_{0};
    uvec2 size_{0};
    bool vsync_ = true;
    bool outdated_ = true;
};

}  // namespace candela::gpu
