// The one copy of the Vulkan Memory Allocator's code.

#define VMA_IMPLEMENTATION
#include <vma/vk_mem_alloc.h>
