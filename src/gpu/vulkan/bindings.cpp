#include "gpu/vulkan/bindings.h"

#include <algorithm>
#include <array>

#include "core/error.h"

namespace candela::gpu {
namespace {

enum Binding : uint8_t { uniform_binding, sampler_binding, texture_binding, multisampled_binding };

}  // namespace

Bindings::Bindings(const Device& device, size_t uniform_bytes) : device_(device), uniforms_(device, uniform_bytes) {
    make_samplers();
    std::vector<VkSampler> samplers(samplers_.size());
    std::ranges::transform(samplers_, samplers.begin(), [](const auto& sampler) { return sampler.get(); });
    const std::array<VkDescriptorSetLayoutBinding, 4> bindings{{
        {uniform_binding, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1, VK_SHADER_STAGE_ALL},
        {sampler_binding, VK_DESCRIPTOR_TYPE_SAMPLER, static_cast<uint32_t>(samplers.size()), VK_SHADER_STAGE_ALL,
         samplers.data()},
        {texture_binding, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, device.max_textures(), VK_SHADER_STAGE_ALL},
        {multisampled_binding, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 1, VK_SHADER_STAGE_ALL},
    }};
    constexpr VkDescriptorBindingFlags loose =
        VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT | VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT;
    const std::array<VkDescriptorBindingFlags, 4> flags{0, 0, loose, loose};
    const VkDescriptorSetLayoutBindingFlagsCreateInfo flags_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO,
        .bindingCount = flags.size(),
        .pBindingFlags = flags.data()};
    set_layout_ = device.make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                              {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                               .pNext = &flags_info,
                               .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT,
                               .bindingCount = bindings.size(),
                               .pBindings = bindings.data()});
    VkDescriptorSetLayout set_layout = set_layout_.get();
    const VkPushConstantRange step{VK_SHADER_STAGE_ALL, 0, sizeof(uvec4)};
    layout_ = device.make(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                          {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                           .setLayoutCount = 1,
                           .pSetLayouts = &set_layout,
                           .pushConstantRangeCount = 1,
                           .pPushConstantRanges = &step});

    std::array<VkDescriptorPoolSize, 4> sizes{};
    std::ranges::transform(bindings, sizes.begin(), [](const auto& binding) {
        return VkDescriptorPoolSize{binding.descriptorType, binding.descriptorCount};
    });
    pool_ = device.make(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                        {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                         .flags = VK_DESCRIPTOR_POOL_CREATE_UPDATE_AFTER_BIND_BIT,
                         .maxSets = 1,
                         .poolSizeCount = sizes.size(),
                         .pPoolSizes = sizes.data()});
    const VkDescriptorSetAllocateInfo allocation{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                                 .descriptorPool = pool_.get(),
                                                 .descriptorSetCount = 1,
                                                 .pSetLayouts = &set_layout};
    check(vkAllocateDescriptorSets(device.handle(), &allocation, &set_), "making a descriptor set");

    const VkDescriptorBufferInfo buffer{uniforms_.handle(), 0, VK_WHOLE_SIZE};
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = set_,
                                     .dstBinding = uniform_binding,
                                     .descriptorCount = 1,
                                     .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
                                     .pBufferInfo = &buffer};
    vkUpdateDescriptorSets(device.handle(), 1, &write, 0, nullptr);
}

// Numbered wrap U + 3 * wrap V + 9 * nearest.
void Bindings::make_samplers() {
    constexpr std::array wraps{VK_SAMPLER_ADDRESS_MODE_REPEAT, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                               VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
    for (size_t i = 0; i < 18; ++i) {
        const bool nearest = i >= 9;
        // Anisotropic filtering may blur even magnified texels, so squares go without it. So does lavapipe, which
        // smears a texture across the edges of triangles with it.
        const bool anisotropic = !nearest && !device_.info().software;

        samplers_.push_back(device_.make(vkCreateSampler, vkDestroySampler,
                                         {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                          .magFilter = nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
                                          .minFilter = VK_FILTER_LINEAR,
                                          .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
                                          .addressModeU = wraps[i % 3],
                                          .addressModeV = wraps[i / 3 % 3],
                                          .anisotropyEnable = anisotropic ? VK_TRUE : VK_FALSE,
                                          .maxAnisotropy = 8,
                                          .maxLod = VK_LOD_CLAMP_NONE}));
    }
}

void Bindings::set_textures(std::span<const VkImageView> views) const {
    if (views.size() > device_.max_textures())
        fail("the scene has {} textures, and the GPU's limit is {}", views.size(), device_.max_textures());
    std::vector<VkDescriptorImageInfo> images(views.size());
    std::ranges::transform(views, images.begin(), [](VkImageView view) {
        return VkDescriptorImageInfo{nullptr, view, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    });
    write_images(texture_binding, images);
}

void Bindings::set_multisampled(VkImageView view) const {
    const VkDescriptorImageInfo image{nullptr, view, VK_IMAGE_LAYOUT_GENERAL};
    write_images(multisampled_binding, {&image, 1});
}

void Bindings::write_images(uint32_t binding, std::span<const VkDescriptorImageInfo> images) const {
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = set_,
                                     .dstBinding = binding,
                                     .descriptorCount = static_cast<uint32_t>(images.size()),
                                     .descriptorType = VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
                                     .pImageInfo = images.data()};
    vkUpdateDescriptorSets(device_.handle(), 1, &write, 0, nullptr);
}

void Bindings::bind(VkCommandBuffer commands, VkPipelineBindPoint point) const {
    vkCmdBindDescriptorSets(commands, point, layout_.get(), 0, 1, &set_, 0, nullptr);
}

void Bindings::push(VkCommandBuffer commands, const uvec4& step) const {
    vkCmdPushConstants(commands, layout_.get(), VK_SHADER_STAGE_ALL, 0, sizeof(step), &step);
}

}  // namespace candela::gpu
