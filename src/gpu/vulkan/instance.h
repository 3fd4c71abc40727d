#pragma once

#include <vector>

#include "gpu/gpu_info.h"
#include "gpu/vulkan/handle.h"

namespace candela::gpu {

// A chain of Vulkan's feature structs. It points into itself, so it stays where it is made.
struct Features {
    Features();
    Features(const Features&) = delete;
    Features& operator=(const Features&) = delete;
    ~Features() = default;

    // Those that Candela can't do without, by name.
    std::vector<std::pair<const char*, VkBool32*>> needed();

    VkPhysicalDeviceFeatures2 base{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
    VkPhysicalDeviceVulkan12Features v12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceVulkan13Features v13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
};

// Vulkan, and the GPUs that its drivers offer: the best first.
struct Instance {
    Instance();

    Owned<VkInstance> handle;
    std::vector<VkPhysicalDevice> devices;
    std::vector<GpuInfo> gpus;

private:
    void open(const VkDirectDriverLoadingListLUNARG* more_drivers);
};

}  // namespace candela::gpu
