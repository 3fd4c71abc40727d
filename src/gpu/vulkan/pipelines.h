#pragma once

#include <list>

#include "gpu/gpu_info.h"
#include "gpu/vulkan/bindings.h"

namespace candela::gpu {

// What a pipeline is made from. Shaders go by their file's name.
struct Recipe {
    enum class Depth : uint8_t { none, nearer, equal };

    std::string_view shader;    // The compute or the vertex shader.
    uint32_t variant = 0;       // Specialisation constant 0.
    std::string_view fragment;  // Empty for compute, which needs nothing below.
    VkFormat colour = VK_FORMAT_UNDEFINED;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
    Depth depth = Depth::none;
    bool blends = false;

    bool operator==(const Recipe&) const = default;
};

struct Pipeline {
    Recipe recipe;
    Owned<VkPipeline> handle;
};

// Passes name their pipelines when they are made, and all are compiled at once, before the first frame.
class Pipelines {
public:
    Pipelines(const Device& device, const Bindings& bindings) : device_(device), bindings_(bindings) {}

    [[nodiscard]] const Device& device() const { return device_; }
    [[nodiscard]] const Bindings& bindings() const { return bindings_; }

    const Pipeline& add(const Recipe& recipe);

    // The driver's cache is read from `store`, and is there again before this returns.
    void compile(const Store& store);

    // The GPU must be idle. If any fails, all stay as they were.
    void replace(const ShaderCode& code);

private:
    [[nodiscard]] std::span<const uint32_t> code_of(std::string_view shader) const;
    [[nodiscard]] Owned<VkPipeline> make(const Recipe& recipe, VkPipelineCache cache) const;
    void make_all(const std::vector<Pipeline*>& pipelines, VkPipelineCache cache) const;

    const Device& device_;
    const Bindings& bindings_;
    std::list<Pipeline> pipelines_;
    ShaderCode replaced_;
};

}  // namespace candela::gpu
