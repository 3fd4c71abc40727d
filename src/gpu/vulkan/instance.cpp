#include "gpu/vulkan/instance.h"

#include <algorithm>
#include <filesystem>
#include <span>

#include <dlfcn.h>

#include "core/formatted.h"
#include "core/text.h"

namespace candela::gpu {
namespace {

// Its entry point, or null.
void* software_driver() {
    void* library = dlopen("libvulkan_lvp.so", RTLD_NOW | RTLD_NODELETE);
    return library == nullptr ? nullptr : dlsym(library, "vk_icdGetInstanceProcAddr");
}

VkPhysicalDeviceProperties properties_of(VkPhysicalDevice device) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(device, &properties);
    return properties;
}

VkSampleCountFlags sample_counts(VkPhysicalDevice device, VkFormat format, VkImageUsageFlags usage) {
    VkImageFormatProperties found{};
    const VkResult result = vkGetPhysicalDeviceImageFormatProperties(device, format, VK_IMAGE_TYPE_2D,
                                                                     VK_IMAGE_TILING_OPTIMAL, usage, 0, &found);
    return result == VK_SUCCESS ? found.sampleCounts : 0;
}

std::string missing_of(const std::vector<std::pair<const char*, VkBool32*>>& features) {
    std::vector<std::string> missing;
    for (const auto& [name, has] : features) {
        if (*has == VK_FALSE) missing.emplace_back(name);
    }
    return join(missing);
}

// Null if it has them all.
const char* missing_ray_extension(VkPhysicalDevice device) {
    uint32_t count = 0;
    vkEnumerateDeviceExtensionProperties(device, nullptr, &count, nullptr);
    std::vector<VkExtensionProperties> offered(count);
    vkEnumerateDeviceExtensionProperties(device, nullptr, &count, offered.data());
    for (const char* name : ray_extensions) {
        if (!std::ranges::contains(offered, name, [](const auto& one) { return std::string_view(one.extensionName); }))
            return name;
    }
    return nullptr;
}

GpuInfo info_of(VkPhysicalDevice device) {
    const VkPhysicalDeviceProperties properties = properties_of(device);
    GpuInfo info{.name = properties.deviceName,
                 .driver = "an old driver",
                 .api = formatted("{}.{}", VK_API_VERSION_MAJOR(properties.apiVersion),
                                  VK_API_VERSION_MINOR(properties.apiVersion)),
                 .software = properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU,
                 .lack = "Vulkan 1.3"};
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(device, &memory);
    for (const VkMemoryHeap& heap : std::span(memory.memoryHeaps).first(memory.memoryHeapCount)) {
        if ((heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) != 0) info.memory = std::max(info.memory, heap.size);
    }
    if (properties.apiVersion < VK_API_VERSION_1_3) return info;

    VkPhysicalDeviceDriverProperties driver{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceProperties2 chain{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &driver};
    vkGetPhysicalDeviceProperties2(device, &chain);
    info.driver = formatted("{} {}", +driver.driverName, +driver.driverInfo);
    info.sample_counts = sample_counts(device, sample_format, sample_usage) &
                         sample_counts(device, depth_format, depth_usage) & (2 | 4 | 8);

    const char* extension = missing_ray_extension(device);
    Features features(extension == nullptr);
    vkGetPhysicalDeviceFeatures2(device, &features.base);
    info.lack = missing_of(features.needed());
    info.ray_lack = extension != nullptr ? extension : missing_of(features.needed_for_rays());
    if (info.sample_counts == 0) info.forward_lack = "multisampled integer images";
    const auto draws = [](const VkQueueFamilyProperties& family) {
        return (family.queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0;
    };
    if (features.base.features.fragmentStoresAndAtomics == VK_FALSE) info.forward_lack = "fragmentStoresAndAtomics";
    if (std::ranges::none_of(queue_families(device), draws)) info.forward_lack = "a graphics queue";
    return info;
}

}  // namespace

std::vector<VkQueueFamilyProperties> queue_families(VkPhysicalDevice device) {
    uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families.data());
    return families;
}

Features::Features(bool with_rays) {
    base.pNext = &v12;
    v12.pNext = &v13;
    v13.pNext = with_rays ? &structures : nullptr;
    structures.pNext = &rays;
}

std::vector<std::pair<const char*, VkBool32*>> Features::needed_for_rays() {
    return {{"accelerationStructure", &structures.accelerationStructure},
            {"rayTracingPipeline", &rays.rayTracingPipeline},
            {"rayTracingPipelineTraceRaysIndirect", &rays.rayTracingPipelineTraceRaysIndirect}};
}

std::vector<std::pair<const char*, VkBool32*>> Features::needed() {
    return {
        {"shaderInt64", &base.features.shaderInt64},
        {"samplerAnisotropy", &base.features.samplerAnisotropy},
        {"shaderBufferInt64Atomics", &v12.shaderBufferInt64Atomics},
        {"bufferDeviceAddress", &v12.bufferDeviceAddress},
        {"scalarBlockLayout", &v12.scalarBlockLayout},
        {"runtimeDescriptorArray", &v12.runtimeDescriptorArray},
        {"descriptorBindingPartiallyBound", &v12.descriptorBindingPartiallyBound},
        {"descriptorBindingSampledImageUpdateAfterBind", &v12.descriptorBindingSampledImageUpdateAfterBind},
        {"shaderSampledImageArrayNonUniformIndexing", &v12.shaderSampledImageArrayNonUniformIndexing},
        {"synchronization2", &v13.synchronization2},
        {"dynamicRendering", &v13.dynamicRendering},
        {"shaderDemoteToHelperInvocation", &v13.shaderDemoteToHelperInvocation},
        {"maintenance4", &v13.maintenance4},
    };
}

// The loader knows nothing of the software driver in Candela's own environment, so that is offered to it by hand.
Instance::Instance(const std::vector<const char*>& extensions, bool software) {
    open(extensions, nullptr);
    if (!software || (!gpus.empty() && gpus[0].lack.empty())) return;
    void* entry = software_driver();
    if (entry == nullptr) return;
    const VkDirectDriverLoadingInfoLUNARG driver{
        .sType = VK_STRUCTURE_TYPE_DIRECT_DRIVER_LOADING_INFO_LUNARG,
        .pfnGetInstanceProcAddr = reinterpret_cast<PFN_vkGetInstanceProcAddrLUNARG>(entry)};
    const VkDirectDriverLoadingListLUNARG drivers{.sType = VK_STRUCTURE_TYPE_DIRECT_DRIVER_LOADING_LIST_LUNARG,
                                                  .mode = VK_DIRECT_DRIVER_LOADING_MODE_INCLUSIVE_LUNARG,
                                                  .driverCount = 1,
                                                  .pDrivers = &driver};
    open(extensions, &drivers);
}

void Instance::open(std::vector<const char*> extensions, const VkDirectDriverLoadingListLUNARG* more_drivers) {
    gpus.clear();
    devices.clear();
    handle.reset();
    extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);  // The loader itself provides it.
    if (more_drivers != nullptr) extensions.push_back(VK_LUNARG_DIRECT_DRIVER_LOADING_EXTENSION_NAME);
    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "Candela", .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pNext = more_drivers,
                                    .pApplicationInfo = &application,
                                    .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                                    .ppEnabledExtensionNames = extensions.data()};
    VkInstance instance = nullptr;
    const VkResult made = vkCreateInstance(&info, nullptr, &instance);
    if (made == VK_ERROR_INCOMPATIBLE_DRIVER) return;
    check(made, "starting");
    handle = {instance, [](VkInstance old) { vkDestroyInstance(old, nullptr); }};

    // The loader calls it a failure to initialise when its drivers find no GPU.
    uint32_t count = 0;
    const VkResult counted = vkEnumeratePhysicalDevices(instance, &count, nullptr);
    if (counted == VK_ERROR_INITIALIZATION_FAILED || count == 0) return;
    devices.resize(count);
    check(vkEnumeratePhysicalDevices(instance, &count, devices.data()), "listing GPUs");
    devices.resize(count);
    std::ranges::stable_sort(devices, {}, [](VkPhysicalDevice device) {
        const GpuInfo gpu = info_of(device);
        return std::tuple(!gpu.lack.empty(), gpu.software,
                          properties_of(device).deviceType != VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU);
    });
    std::ranges::transform(devices, std::back_inserter(gpus), info_of);
}

}  // namespace candela::gpu

std::vector<candela::GpuInfo> candela::list_gpus() { return gpu::Instance().gpus; }

std::string candela::software_driver_manifest() {
    Dl_info library{};
    if (dladdr(gpu::software_driver(), &library) == 0) return {};
    return std::filesystem::path(library.dli_fname).parent_path() / "../share/vulkan/icd.d/lvp_icd.x86_64.json";
}
