#pragma once

#include <atomic>
#include <mutex>

#include <vma/vk_mem_alloc.h>

#include "gpu/vulkan/instance.h"

namespace candela::gpu {

// The ray-tracing extensions' functions and limits.
struct RayApi {
    PFN_vkGetAccelerationStructureBuildSizesKHR build_sizes;
    PFN_vkCreateAccelerationStructureKHR create;
    PFN_vkDestroyAccelerationStructureKHR destroy;
    PFN_vkGetAccelerationStructureDeviceAddressKHR address;
    PFN_vkCmdBuildAccelerationStructuresKHR build;
    PFN_vkCmdWriteAccelerationStructuresPropertiesKHR measure;
    PFN_vkCmdCopyAccelerationStructureKHR copy;
    PFN_vkCreateRayTracingPipelinesKHR create_pipelines;
    PFN_vkGetRayTracingShaderGroupHandlesKHR group_handles;
    PFN_vkCmdTraceRaysKHR trace;
    PFN_vkCmdTraceRaysIndirectKHR trace_indirect;
    uint32_t handle_bytes;
};

// One GPU, with one queue that threads share.
class Device {
public:
    // `surface` is one that it must be able to show pictures on, or null. `rays` asks for ray tracing, if it has that.
    Device(std::shared_ptr<const Instance> instance, size_t index, bool rays, VkSurfaceKHR surface = nullptr);

    [[nodiscard]] VkDevice handle() const { return device_.get(); }
    [[nodiscard]] VmaAllocator allocator() const { return allocator_.get(); }
    [[nodiscard]] VkPhysicalDevice physical() const { return physical_; }
    [[nodiscard]] const GpuInfo& info() const { return info_; }
    [[nodiscard]] uint32_t queue_family() const { return queue_family_; }
    [[nodiscard]] const VkPhysicalDeviceProperties& properties() const { return properties_; }
    [[nodiscard]] uint32_t max_textures() const { return max_textures_; }
    [[nodiscard]] uint32_t timestamp_bits() const { return timestamp_bits_; }

    // That it has taken from the driver, in the GPU's own memory.
    [[nodiscard]] uint64_t bytes_in_use() const;
    [[nodiscard]] uint64_t bytes_left() const {
        return memory_limit_ - std::min<uint64_t>(bytes_in_use(), memory_limit_);
    }
    void limit_memory(uint64_t bytes) const { memory_limit_ = bytes; }
    // Fails unless that many more bytes are within the limit.
    void admit(uint64_t bytes) const;

    [[nodiscard]] bool casts_rays() const { return rays_.trace != nullptr; }
    [[nodiscard]] const RayApi& rays() const { return rays_; }

    template <class Work>
    VkResult with_queue(const Work& work) const {
        const std::scoped_lock lock(queue_mutex_);
        return work(queue_);
    }

    // A graphics debugger shows these.
    void begin_label(VkCommandBuffer commands, const std::string& name) const;
    void end_label(VkCommandBuffer commands) const { end_label_(commands); }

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
    void choose_queue_family(VkSurfaceKHR surface);
    void load_ray_api();

    std::shared_ptr<const Instance> instance_;
    VkPhysicalDevice physical_;
    GpuInfo info_;
    VkPhysicalDeviceProperties properties_{};
    uint32_t max_textures_ = 0;
    uint32_t queue_family_ = 0;
    uint32_t timestamp_bits_ = 0;

    PFN_vkCmdBeginDebugUtilsLabelEXT begin_label_ = nullptr;
    PFN_vkCmdEndDebugUtilsLabelEXT end_label_ = nullptr;
    RayApi rays_{};
    mutable std::atomic<uint64_t> memory_limit_ = UINT64_MAX;
    mutable std::mutex queue_mutex_;
    Owned<VkDevice> device_;
    VkQueue queue_ = nullptr;
    Owned<VmaAllocator> allocator_;
};

}  // namespace candela::gpu
