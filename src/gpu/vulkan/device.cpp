#include "gpu/vulkan/device.h"

#include <algorithm>

#include "core/error.h"

namespace candela::gpu {

Device::Device(Instance instance, size_t index) : instance_(std::move(instance)) {
    VkPhysicalDevice physical = instance_.devices.at(index);
    VkPhysicalDeviceVulkan12Properties v12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES};
    VkPhysicalDeviceProperties2 chain{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &v12};
    vkGetPhysicalDeviceProperties2(physical, &chain);
    properties_ = chain.properties;
    max_textures_ = std::min({1u << 15, v12.maxPerStageDescriptorUpdateAfterBindSampledImages,
                              v12.maxDescriptorSetUpdateAfterBindSampledImages});
    choose_queue_family(physical);

    Features features;
    for (const auto& [name, wanted] : features.needed()) *wanted = VK_TRUE;
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = queue_family_,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &features.base,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue};
    VkDevice device = nullptr;
    check(vkCreateDevice(physical, &info, nullptr, &device), "opening the GPU");
    device_ = {device, [](VkDevice old) { vkDestroyDevice(old, nullptr); }};
    vkGetDeviceQueue(device, queue_family_, 0, &queue_);

    const VmaAllocatorCreateInfo memory{.flags = VMA_ALLOCATOR_CREATE_BUFFER_DEVICE_ADDRESS_BIT,
                                        .physicalDevice = physical,
                                        .device = device,
                                        .instance = instance_.handle.get(),
                                        .vulkanApiVersion = VK_API_VERSION_1_3};
    VmaAllocator allocator = nullptr;
    check(vmaCreateAllocator(&memory, &allocator), "opening the GPU");
    allocator_ = {allocator, vmaDestroyAllocator};
}

// A queue that computes can also transfer, and can copy any rows of an image.
void Device::choose_queue_family(VkPhysicalDevice physical) {
    uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families.data());
    const auto found = std::ranges::find_if(
        families, [](const auto& family) { return (family.queueFlags & VK_QUEUE_COMPUTE_BIT) != 0; });
    if (found == families.end()) fail("{} has no compute queue", +properties_.deviceName);
    queue_family_ = static_cast<uint32_t>(found - families.begin());
    timestamp_bits_ = found->timestampValidBits;
}

}  // namespace candela::gpu
