#pragma once

#include <array>
#include <vector>

#include "gpu/gpu_info.h"
#include "gpu/vulkan/handle.h"

namespace candela::gpu {

// Forward mode's images. In the first, the prepass keeps a triangle and a nearness, and shading then a packed radiance.
constexpr VkFormat sample_format = VK_FORMAT_R32G32_UINT;
constexpr VkImageUsageFlags sample_usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
constexpr VkFormat depth_format = VK_FORMAT_D32_SFLOAT;
constexpr VkImageUsageFlags depth_usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;

// A chain of Vulkan's feature structs. It points into itself, so it stays where it is made.
struct Features {
    explicit Features(bool with_rays);
    Features(const Features&) = delete;
    Features& operator=(const Features&) = delete;
    ~Features() = default;

    // Those that Candela can't do without, by name.
    std::vector<std::pair<const char*, VkBool32*>> needed();
    std::vector<std::pair<const char*, VkBool32*>> needed_for_rays();

    VkPhysicalDeviceFeatures2 base{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
    VkPhysicalDeviceVulkan12Features v12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceVulkan13Features v13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    VkPhysicalDeviceAccelerationStructureFeaturesKHR structures{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR};
    VkPhysicalDeviceRayTracingPipelineFeaturesKHR rays{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR};
};

constexpr std::array ray_extensions{VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME,
                                    VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME,
                                    VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME};

std::vector<VkQueueFamilyProperties> queue_families(VkPhysicalDevice device);

// Vulkan, and the GPUs that its drivers offer: the best first.
struct Instance {
    // `extensions` are those that a window needs. With `software`, Candela's own driver stands in for a missing GPU.
    explicit Instance(const std::vector<const char*>& extensions = {}, bool software = true);

    Owned<VkInstance> handle;
    std::vector<VkPhysicalDevice> devices;
    std::vector<GpuInfo> gpus;

private:
    void open(std::vector<const char*> extensions, const VkDirectDriverLoadingListLUNARG* more_drivers);
};

}  // namespace candela::gpu
