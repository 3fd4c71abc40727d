#include "gpu/vulkan/buffer.h"

#include <algorithm>

#include "core/formatted.h"

namespace candela::gpu {

Buffer::Buffer(const Device& device, size_t bytes, Place place) : size_(std::max<size_t>(bytes, 16)) {
    if (place == Place::device) device.admit(size_);
    VkBufferCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = size_,
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                 VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT,
    };
    if (device.casts_rays()) {
        info.usage |= VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR |
                      VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR |
                      VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR;
    }
    VmaAllocationCreateInfo memory{.usage = VMA_MEMORY_USAGE_AUTO_PREFER_DEVICE};
    if (place != Place::device) {
        memory.usage = VMA_MEMORY_USAGE_AUTO_PREFER_HOST;
        memory.requiredFlags = VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
        memory.flags = VMA_ALLOCATION_CREATE_MAPPED_BIT |
                       (place == Place::upload ? VMA_ALLOCATION_CREATE_HOST_ACCESS_SEQUENTIAL_WRITE_BIT
                                               : VMA_ALLOCATION_CREATE_HOST_ACCESS_RANDOM_BIT);
    }
    VkBuffer buffer = nullptr;
    VmaAllocation allocation = nullptr;
    VmaAllocationInfo made;
    check(vmaCreateBufferWithAlignment(device.allocator(), &info, &memory, alignment, &buffer, &allocation, &made),
          formatted("making a buffer of {} MB", size_ >> 20));
    buffer_ = {buffer, [allocator = device.allocator(), allocation](VkBuffer old) {
                   vmaDestroyBuffer(allocator, old, allocation);
               }};
    mapped_ = static_cast<std::byte*>(made.pMappedData);
    const VkBufferDeviceAddressInfo query{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, .buffer = buffer};
    address_ = vkGetBufferDeviceAddress(device.handle(), &query);
}

bool Buffer::reserve(const Device& device, size_t bytes, Place place) {
    if (buffer_ && size_ >= bytes && size_ <= 4 * bytes + (size_t{1} << 20)) return false;
    *this = {};
    *this = Buffer(device, bytes, place);
    return true;
}

}  // namespace candela::gpu
