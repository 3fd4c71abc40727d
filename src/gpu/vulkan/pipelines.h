#pragma once

#include <list>

#include "gpu/gpu_info.h"
#include "gpu/vulkan/bindings.h"

namespace candela::gpu {

// What a pipeline is made from. Shaders go by their file's name.
struct Recipe {
    enum class Depth : uint8_t { none, nearer, equal };

    std::string_view shader;    // The compute, vertex or ray-generation shader.
    uint32_t variant = 0;       // Specialisation constant 0.
    std::string_view fragment;  // Empty for the others, which need nothing below.
    VkFormat colour = VK_FORMAT_UNDEFINED;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
    Depth depth = Depth::none;
    bool blends = false;

    [[nodiscard]] bool casts_rays() const { return shader.ends_with(".rgen"); }
    bool operator==(const Recipe&) const = default;
};

struct Pipeline {
    Recipe recipe;
    Owned<VkPipeline> handle;
    Buffer shader_table;  // The ray-generation, miss and hit groups, at Buffer::alignment apart.
};

// Passes name their pipelines when they are made, and all are compiled at once, before a frame that needs any of them.
class Pipelines {
public:
    Pipelines(const Device& device, const Bindings& bindings) : device_(device), bindings_(bindings) {}

    [[nodiscard]] const Device& device() const { return device_; }
    [[nodiscard]] const Bindings& bindings() const { return bindings_; }

    const Pipeline& add(const Recipe& recipe);

    // Those that are not compiled yet. The driver's cache is read from `store`, and is there again before this returns.
    // Shaders leave out the materials' finishes until `finishes` first asks for them.
    void compile(const Store& store, bool finishes = false);

    // The GPU must be idle. If any fails, all stay as they were.
    void replace(const ShaderCode& code);

private:
    [[nodiscard]] std::span<const uint32_t> code_of(std::string_view shader) const;
    [[nodiscard]] Buffer make_shader_table(VkPipeline pipeline) const;
    [[nodiscard]] Pipeline make(const Recipe& recipe, VkPipelineCache cache) const;
    void make_all(const std::vector<Pipeline*>& pipelines, VkPipelineCache cache) const;

    const Device& device_;
    const Bindings& bindings_;
    std::list<Pipeline> pipelines_;
    ShaderCode replaced_;
    bool finishes_ = false;
};

}  // namespace candela::gpu
