// Preloaded into the viewer, it loses the GPU once a file named "lose" is in the working folder.

#include <dlfcn.h>
#include <unistd.h>
#include <vulkan/vulkan_core.h>

// NOLINTNEXTLINE(readability-*): Vulkan chose the names.
VkResult vkQueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo* submits, VkFence fence) {
    if (access("lose", F_OK) == 0) return VK_ERROR_DEVICE_LOST;
    return reinterpret_cast<PFN_vkQueueSubmit>(dlsym(RTLD_NEXT, "vkQueueSubmit"))(queue, count, submits, fence);
}
