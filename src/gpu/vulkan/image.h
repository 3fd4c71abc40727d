#pragma once

#include "gpu/vulkan/staging.h"

namespace candela::gpu {

Owned<VkImageView> make_view(const Device& device, VkImage image, VkFormat format, VkImageAspectFlags aspect);

// An image in the GPU's memory, with a view of all of it.
class GpuImage {
public:
    GpuImage() = default;

    // With its mip levels, and ready to sample once the staging has finished.
    GpuImage(const Device& device, Staging& staging, const MipChain& chain);

    // To draw into.
    GpuImage(const Device& device, uvec2 size, VkFormat format, VkSampleCountFlagBits samples, VkImageUsageFlags usage);

    [[nodiscard]] VkImage handle() const { return image_.get(); }
    [[nodiscard]] VkImageView view() const { return view_.get(); }

private:
    void make(const Device& device, VkImageCreateInfo info);

    Owned<VkImage> image_;
    Owned<VkImageView> view_;
};

}  // namespace candela::gpu
