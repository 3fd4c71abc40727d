#include "gpu/vulkan/image.h"

namespace candela::gpu {

Owned<VkImageView> make_view(const Device& device, VkImage image, VkFormat format, VkImageAspectFlags aspect) {
    return device.make(vkCreateImageView, vkDestroyImageView,
                       {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                        .image = image,
                        .viewType = VK_IMAGE_VIEW_TYPE_2D,
                        .format = format,
                        .subresourceRange = {aspect, 0, VK_REMAINING_MIP_LEVELS, 0, 1}});
}

GpuImage::GpuImage(const Device& device, Staging& staging, const MipChain& chain) {
    // An image that is too large for the device begins at a smaller level.
    uint32_t first = 0;
    while (std::max(chain.size(first).x, chain.size(first).y) > device.properties().limits.maxImageDimension2D) ++first;
    make(device, {.format = chain.encoding() == Encoding::srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM,
                  .extent = {chain.size(first).x, chain.size(first).y, 1},
                  .mipLevels = chain.levels() - first,
                  .samples = VK_SAMPLE_COUNT_1_BIT,
                  .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT});
    staging.upload(chain, first, handle());
}

GpuImage::GpuImage(const Device& device, uvec2 size, VkFormat format, VkSampleCountFlagBits samples,
                   VkImageUsageFlags usage) {
    make(device, {.format = format, .extent = {size.x, size.y, 1}, .mipLevels = 1, .samples = samples, .usage = usage});
}

void GpuImage::make(const Device& device, VkImageCreateInfo info) {
    info.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO;
    info.imageType = VK_IMAGE_TYPE_2D;
    info.arrayLayers = 1;
    device.admit(uint64_t{4} * info.extent.width * info.extent.height * info.samples);
    const VmaAllocationCreateInfo memory{.usage = VMA_MEMORY_USAGE_AUTO_PREFER_DEVICE};
    VkImage image = nullptr;
    VmaAllocation allocation = nullptr;
    check(vmaCreateImage(device.allocator(), &info, &memory, &image, &allocation, nullptr), "making an image");
    image_ = {image, [allocator = device.allocator(), allocation](VkImage old) {
                  vmaDestroyImage(allocator, old, allocation);
              }};
    const bool depth = (info.usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0;
    view_ = make_view(device, image, info.format, depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT);
}

}  // namespace candela::gpu
