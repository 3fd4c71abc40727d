#pragma once

#include "core/math.h"
#include "gpu/vulkan/device.h"

namespace candela::gpu {

// What the hardware draws into. An image that is not kept is cleared: the colour's words to all ones, and the depth to
// 0.
struct Canvas {
    uvec2 size{0};
    VkImageView colour = nullptr;
    VkImageView depth = nullptr;
    bool keeps_colour = false;
    bool keeps_depth = false;
};

// A command buffer that is recorded, submitted, waited for, and then used again.
class Commands {
public:
    explicit Commands(const Device& device);
    Commands(const Commands&) = delete;
    Commands& operator=(const Commands&) = delete;
    ~Commands();

    // Begins recording, once what was last submitted is done, unless it is recording already.
    VkCommandBuffer record();

    // Forgets what a failure left half recorded.
    void discard() { recording_ = false; }

    // Everything before, in any submission, is done and seen by everything after, and by the host.
    void barrier();

    // The same for one image, as it changes its layout.
    void change_layout(VkImage image, VkImageLayout from, VkImageLayout to,
                       VkImageAspectFlags aspect = VK_IMAGE_ASPECT_COLOR_BIT);

    // The caller ends it.
    void begin_drawing(const Canvas& canvas);

    // The work begins once `after` is signalled, and signals `done`. Either may be null.
    void submit(VkSemaphore after = nullptr, VkSemaphore done = nullptr);
    void wait();

private:
    const Device& device_;
    Owned<VkCommandPool> pool_;
    Owned<VkFence> fence_;
    VkCommandBuffer buffer_ = nullptr;
    bool recording_ = false;
    bool pending_ = false;
};

}  // namespace candela::gpu
