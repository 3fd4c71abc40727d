#include "gpu/vulkan/device.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "core/error.h"

namespace candela::gpu {

Device::Device(std::shared_ptr<const Instance> instance, size_t index, bool rays, VkSurfaceKHR surface)
    : instance_(std::move(instance)), physical_(instance_->devices.at(index)), info_(instance_->gpus[index]) {
    VkPhysicalDeviceVulkan12Properties v12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES};
    VkPhysicalDeviceProperties2 chain{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &v12};
    vkGetPhysicalDeviceProperties2(physical_, &chain);
    properties_ = chain.properties;
    max_textures_ = std::min({1u << 15, v12.maxPerStageDescriptorUpdateAfterBindSampledImages - 1,
                              v12.maxDescriptorSetUpdateAfterBindSampledImages - 1});

    choose_queue_family(surface);

    rays = rays && info_.ray_lack.empty();
    Features features(rays);
    for (const auto& [name, wanted] : features.needed_for_rays()) *wanted = VK_TRUE;
    for (const auto& [name, wanted] : features.needed()) *wanted = VK_TRUE;
    features.base.features.fragmentStoresAndAtomics = info_.forward_lack.empty() ? VK_TRUE : VK_FALSE;
    std::vector<const char*> extensions;
    if (rays) extensions.assign_range(ray_extensions);
    if (surface != nullptr) extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = queue_family_,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &features.base,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                                  .ppEnabledExtensionNames = extensions.data()};
    VkDevice device = nullptr;
    check(vkCreateDevice(physical_, &info, nullptr, &device), "opening the GPU");
    device_ = {device, [](VkDevice old) { vkDestroyDevice(old, nullptr); }};
    vkGetDeviceQueue(device, queue_family_, 0, &queue_);
    if (rays) load_ray_api();
    begin_label_ = reinterpret_cast<PFN_vkCmdBeginDebugUtilsLabelEXT>(
        vkGetInstanceProcAddr(instance_->handle.get(), "vkCmdBeginDebugUtilsLabelEXT"));
    end_label_ = reinterpret_cast<PFN_vkCmdEndDebugUtilsLabelEXT>(
        vkGetInstanceProcAddr(instance_->handle.get(), "vkCmdEndDebugUtilsLabelEXT"));

    const VmaAllocatorCreateInfo memory{.flags = VMA_ALLOCATOR_CREATE_BUFFER_DEVICE_ADDRESS_BIT,
                                        .physicalDevice = physical_,
                                        .device = device,
                                        .preferredLargeHeapBlockSize = VkDeviceSize{64} << 20,
                                        .instance = instance_->handle.get(),
                                        .vulkanApiVersion = VK_API_VERSION_1_3};
    VmaAllocator allocator = nullptr;
    check(vmaCreateAllocator(&memory, &allocator), "opening the GPU");
    allocator_ = {allocator, vmaDestroyAllocator};
}

void Device::load_ray_api() {
    const auto load = [&]<class Function>(Function& function, const char* name) {
        function = reinterpret_cast<Function>(vkGetDeviceProcAddr(handle(), name));
    };
    load(rays_.build_sizes, "vkGetAccelerationStructureBuildSizesKHR");
    load(rays_.create, "vkCreateAccelerationStructureKHR");
    load(rays_.destroy, "vkDestroyAccelerationStructureKHR");
    load(rays_.address, "vkGetAccelerationStructureDeviceAddressKHR");
    load(rays_.build, "vkCmdBuildAccelerationStructuresKHR");
    load(rays_.measure, "vkCmdWriteAccelerationStructuresPropertiesKHR");
    load(rays_.copy, "vkCmdCopyAccelerationStructureKHR");
    load(rays_.create_pipelines, "vkCreateRayTracingPipelinesKHR");
    load(rays_.group_handles, "vkGetRayTracingShaderGroupHandlesKHR");
    load(rays_.trace, "vkCmdTraceRaysKHR");
    load(rays_.trace_indirect, "vkCmdTraceRaysIndirectKHR");
    VkPhysicalDeviceRayTracingPipelinePropertiesKHR limits{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_PROPERTIES_KHR};
    VkPhysicalDeviceProperties2 chain{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &limits};
    vkGetPhysicalDeviceProperties2(physical_, &chain);
    rays_.handle_bytes = limits.shaderGroupHandleSize;
}

// A queue that computes can also transfer, and can copy any rows of an image. One that also draws is best.
void Device::choose_queue_family(VkSurfaceKHR surface) {
    const std::vector<VkQueueFamilyProperties> families = queue_families(physical_);
    const auto worth = [&](uint32_t family) {
        VkBool32 shows = VK_TRUE;
        if (surface != nullptr)
            check(vkGetPhysicalDeviceSurfaceSupportKHR(physical_, family, surface, &shows), "opening a window");
        if ((families[family].queueFlags & VK_QUEUE_COMPUTE_BIT) == 0 || shows == VK_FALSE) return 0;
        if ((families[family].queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0) return 2;
        return surface == nullptr ? 1 : 0;
    };
    queue_family_ = std::ranges::max(std::views::iota(0u, static_cast<uint32_t>(families.size())), {}, worth);
    if (worth(queue_family_) == 0)
        fail("{} {}", info_.name,
             surface == nullptr ? "has no compute queue" : "can't draw in this window; try another --device");
    timestamp_bits_ = families[queue_family_].timestampValidBits;
}

uint64_t Device::bytes_in_use() const {
    std::array<VmaBudget, VK_MAX_MEMORY_HEAPS> budgets{};
    vmaGetHeapBudgets(allocator(), budgets.data());
    const VkPhysicalDeviceMemoryProperties* memory = nullptr;
    vmaGetMemoryProperties(allocator(), &memory);
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < memory->memoryHeapCount; ++i) {
        if ((memory->memoryHeaps[i].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) != 0)
            bytes += budgets[i].statistics.blockBytes;
    }
    return bytes;
}

void Device::admit(uint64_t bytes) const {
    if (bytes <= bytes_left()) return;
    throw Failure(
        {formatted("the scene needs more than the {} MiB that it may have on {}", memory_limit_ >> 20, info_.name),
         Error::Kind::full});
}

void Device::begin_label(VkCommandBuffer commands, const std::string& name) const {
    const VkDebugUtilsLabelEXT label{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, .pLabelName = name.c_str()};
    begin_label_(commands, &label);
}

}  // namespace candela::gpu
