// Preloaded into the viewer, it calls the software driver a real GPU, and loses that once a file named "lose" is in the
// working folder.

#include <dlfcn.h>
#include <unistd.h>
#include <vulkan/vulkan_core.h>

// NOLINTNEXTLINE(readability-*): Vulkan chose the names.
VkResult vkQueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo* submits, VkFence fence) {
    if (access("lose", F_OK) == 0) return VK_ERROR_DEVICE_LOST;
    return reinterpret_cast<PFN_vkQueueSubmit>(dlsym(RTLD_NEXT, "vkQueueSubmit"))(queue, count, submits, fence);
}

// NOLINTNEXTLINE(readability-*)
void vkGetPhysicalDeviceProperties(VkPhysicalDevice device, VkPhysicalDeviceProperties* properties) {
    reinterpret_cast<PFN_vkGetPhysicalDeviceProperties>(dlsym(RTLD_NEXT, "vkGetPhysicalDeviceProperties"))(device,
                                                                                                           properties);
    properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
}
