#pragma once

#include "gpu/vulkan/device.h"

namespace candela::gpu {

// A command buffer that is recorded, submitted, waited for, and then used again.
class Commands {
public:
    explicit Commands(const Device& device);
    Commands(const Commands&) = delete;
    Commands& operator=(const Commands&) = delete;
    ~Commands();

    // Begins recording, once what was last submitted is done, unless it is recording already.
    VkCommandBuffer record();

    // Everything before, in any submission, is done and seen by everything after, and by the host.
    void barrier();

    void submit();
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
