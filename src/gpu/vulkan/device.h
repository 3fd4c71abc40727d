#pragma once

#include <vma/vk_mem_alloc.h>

#include "gpu/vulkan/instance.h"

namespace candela::gpu {

// One GPU, with one queue for compute and transfers.
class Device {
public:
    Device(Instance instance, size_t index);

    [[nodiscard]] VkDevice handle() const { return device_.get(); }
    [[nodiscard]] VmaAllocator allocator() const { return allocator_.get(); }
    [[nodiscard]] VkQueue queue() const { return queue_; }
    [[nodiscard]] uint32_t queue_family() const { return queue_family_; }
    [[nodiscard]] const VkPhysicalDeviceProperties& properties() const { return properties_; }
    [[nodiscard]] uint32_t max_textures() const { return max_textures_; }
    [[nodiscard]] uint32_t timestamp_bits() const { return timestamp_bits_; }

    template <class Handle>
    using Destroy = void (*)(VkDevice, Handle, const VkAllocationCallbacks*);

    template <class Handle>
    [[nodiscard]] Owned<Handle> own(Handle made, Destroy<Handle> destroy) const {
        return {made, [device = handle(), destroy](Handle old) { destroy(device, old, nullptr); }};
    }

    // Such as make(vkCreateFence, vkDestroyFence, {...}).
    template <class Handle, class Info>
    [[nodiscard]] Owned<Handle> make(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                                     Destroy<Handle> destroy, const std::type_identity_t<Info>& info) const {
        Handle made = nullptr;
        check(create(handle(), &info, nullptr, &made), "making an object");
        return own(made, destroy);
    }

private:
    void choose_queue_family(VkPhysicalDevice physical);

    Instance instance_;
    VkPhysicalDeviceProperties properties_{};
    uint32_t max_textures_ = 0;
    uint32_t queue_family_ = 0;
    uint32_t timestamp_bits_ = 0;
    Owned<VkDevice> device_;
    VkQueue queue_ = nullptr;
    Owned<VmaAllocator> allocator_;
};

}  // namespace candela::gpu
