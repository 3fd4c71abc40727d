#include "gpu/vulkan/texture.h"

namespace candela::gpu {

GpuTexture::GpuTexture(const Device& device, Staging& staging, const MipChain& chain) {
    // An image that is too large for the device begins at a smaller level.
    uint32_t first = 0;
    while (std::max(chain.size(first).x, chain.size(first).y) > device.properties().limits.maxImageDimension2D) ++first;

    const VkImageCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = chain.encoding() == Encoding::srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM,
        .extent = {chain.size(first).x, chain.size(first).y, 1},
        .mipLevels = chain.levels() - first,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
    };
    const VmaAllocationCreateInfo memory{.usage = VMA_MEMORY_USAGE_AUTO_PREFER_DEVICE};
    VkImage image = nullptr;
    VmaAllocation allocation = nullptr;
    check(vmaCreateImage(device.allocator(), &info, &memory, &image, &allocation, nullptr), "making a texture");
    image_ = {image, [allocator = device.allocator(), allocation](VkImage old) {
                  vmaDestroyImage(allocator, old, allocation);
              }};
    view_ = device.make(vkCreateImageView, vkDestroyImageView,
                        {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                         .image = image,
                         .viewType = VK_IMAGE_VIEW_TYPE_2D,
                         .format = info.format,
                         .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, info.mipLevels, 0, 1}});
    staging.upload(chain, first, image);
}

}  // namespace candela::gpu
