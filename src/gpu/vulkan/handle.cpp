#include "gpu/vulkan/handle.h"

#include "core/error.h"

namespace candela::gpu {

void check(VkResult result, std::string_view doing) {
    if (result >= VK_SUCCESS) return;
    if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY)
        throw Failure({formatted("the GPU ran out of memory while {}", doing), Error::Kind::full});
    if (result == VK_ERROR_OUT_OF_HOST_MEMORY) fail("out of memory while {}", doing);
    if (result == VK_ERROR_DEVICE_LOST)
        throw Failure({formatted("the GPU was lost while {}", doing), Error::Kind::lost});
    fail("Vulkan gave error {} while {}", static_cast<int>(result), doing);
}

}  // namespace candela::gpu
