#pragma once

#include <span>
#include <vector>

#include "gpu/vulkan/buffer.h"

namespace candela::gpu {

// The one descriptor set that every shader sees: a uniform buffer, all the textures, and a sampler for each way of
// wrapping and magnifying. Everything else is reached by address. passes/frame.glsl declares the same.
class Bindings {
public:
    Bindings(const Device& device, size_t uniform_bytes);

    // The GPU must be idle.
    void set_textures(std::span<const VkImageView> views) const;

    // `variant` is the shader's specialisation constant 0.
    [[nodiscard]] Owned<VkPipeline> make_pipeline(std::span<const uint32_t> spirv, uint32_t variant = 0) const;

    void bind(VkCommandBuffer commands) const;
    [[nodiscard]] const Buffer& uniforms() const { return uniforms_; }

private:
    void make_samplers();

    const Device& device_;
    Buffer uniforms_;
    std::vector<Owned<VkSampler>> samplers_;
    Owned<VkDescriptorSetLayout> set_layout_;
    Owned<VkPipelineLayout> layout_;
    Owned<VkDescriptorPool> pool_;
    VkDescriptorSet set_ = nullptr;
};

}  // namespace candela::gpu
