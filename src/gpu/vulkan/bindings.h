#pragma once

#include <span>
#include <vector>

#include "core/math.h"
#include "gpu/vulkan/buffer.h"

namespace candela::gpu {

// The one descriptor set that every shader sees: a uniform buffer, all the textures, a sampler for each way of
// wrapping and magnifying, and forward mode's image. Everything else is reached by address. passes/frame.glsl declares
// the same.
class Bindings {
public:
    Bindings(const Device& device, size_t uniform_bytes);

    // The GPU must be idle.
    void set_textures(std::span<const VkImageView> views) const;
    void set_multisampled(VkImageView view) const;

    void bind(VkCommandBuffer commands, VkPipelineBindPoint point) const;
    void push(VkCommandBuffer commands, const uvec4& step) const;
    [[nodiscard]] VkPipelineLayout layout() const { return layout_.get(); }
    [[nodiscard]] const Buffer& uniforms() const { return uniforms_; }

private:
    void make_samplers();
    void write_images(uint32_t binding, std::span<const VkDescriptorImageInfo> images) const;

    const Device& device_;
    Buffer uniforms_;
    std::vector<Owned<VkSampler>> samplers_;
    Owned<VkDescriptorSetLayout> set_layout_;
    Owned<VkPipelineLayout> layout_;
    Owned<VkDescriptorPool> pool_;
    VkDescriptorSet set_ = nullptr;
};

}  // namespace candela::gpu
