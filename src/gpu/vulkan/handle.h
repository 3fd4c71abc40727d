#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <type_traits>

#include <vulkan/vulkan_core.h>

namespace candela::gpu {

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, std::function<void(Handle)>>;

// Fails unless `result` is a success. `doing` finishes "while ...".
void check(VkResult result, std::string_view doing);

}  // namespace candela::gpu
