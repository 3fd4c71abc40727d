#include "gpu/vulkan/pipelines.h"

#include <algorithm>
#include <array>

#include "core/digest.h"
#include "core/error.h"
#include "core/parallel.h"
#include "core/profile.h"
#include "gpu/vulkan/commands.h"

namespace candela::gpu {
namespace {

struct BuiltInShader {
    std::string_view name;
    std::span<const uint32_t> code;
};

#include "gpu/spirv/all.inc"

VkResult make_graphics(VkDevice device, VkPipelineCache cache, const Recipe& recipe,
                       std::span<const VkPipelineShaderStageCreateInfo> stages, VkPipelineLayout layout,
                       VkPipeline& pipeline) {
    const VkPipelineRenderingCreateInfo targets{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = 1,
        .pColorAttachmentFormats = &recipe.colour,
        .depthAttachmentFormat = recipe.depth == Recipe::Depth::none ? VK_FORMAT_UNDEFINED : depth_format};
    const VkPipelineVertexInputStateCreateInfo input{VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo multisample{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = recipe.samples};
    const bool nearer = recipe.depth == Recipe::Depth::nearer;
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = recipe.depth == Recipe::Depth::none ? VK_FALSE : VK_TRUE,
        .depthWriteEnable = nearer ? VK_TRUE : VK_FALSE,
        .depthCompareOp = nearer ? VK_COMPARE_OP_GREATER_OR_EQUAL : VK_COMPARE_OP_EQUAL};
    const VkPipelineColorBlendAttachmentState over{.blendEnable = recipe.blends ? VK_TRUE : VK_FALSE,
                                                   .srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
                                                   .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                                   .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
                                                   .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                                   .colorWriteMask = 15};
    const VkPipelineColorBlendStateCreateInfo blend{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = 1, .pAttachments = &over};
    constexpr std::array changing{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                   .dynamicStateCount = changing.size(),
                                                   .pDynamicStates = changing.data()};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &targets,
                                            .stageCount = static_cast<uint32_t>(stages.size()),
                                            .pStages = stages.data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &viewport,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &multisample,
                                            .pDepthStencilState = &depth,
                                            .pColorBlendState = &blend,
                                            .pDynamicState = &dynamic,
                                            .layout = layout};
    return vkCreateGraphicsPipelines(device, cache, 1, &info, nullptr, &pipeline);
}

// Every ray meets triangles through the same two shaders, and a miss runs none.
constexpr std::array<std::string_view, 2> hit_shaders{"hit.rchit", "hit.rahit"};

VkResult make_ray_tracing(const Device& device, VkPipelineCache cache,
                          std::span<const VkPipelineShaderStageCreateInfo> stages, VkPipelineLayout layout,
                          VkPipeline& pipeline) {
    constexpr auto type = VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR;
    constexpr uint32_t unused = VK_SHADER_UNUSED_KHR;
    const std::array<VkRayTracingShaderGroupCreateInfoKHR, 2> groups{{
        {type, nullptr, VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR, 0, unused, unused, unused},
        {type, nullptr, VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR, unused, 1, 2, unused},
    }};
    const VkRayTracingPipelineCreateInfoKHR info{.sType = VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
                                                 .stageCount = static_cast<uint32_t>(stages.size()),
                                                 .pStages = stages.data(),
                                                 .groupCount = groups.size(),
                                                 .pGroups = groups.data(),
                                                 .maxPipelineRayRecursionDepth = 1,
                                                 .layout = layout};
    return device.rays().create_pipelines(device.handle(), nullptr, cache, 1, &info, nullptr, &pipeline);
}

// Whether a module has the specialisation constant that allows finishes. The compiler drops one that nothing reads.
bool reads_finishes(std::span<const uint32_t> code) {
    constexpr uint32_t decorate = 4u << 16 | 71;
    constexpr uint32_t spec_id = 1;
    for (size_t word = 5; word < code.size(); word += code[word] >> 16) {
        if (code[word] == decorate && code[word + 2] == spec_id && code[word + 3] == 1) return true;
    }
    return false;
}

}  // namespace

const Pipeline& Pipelines::add(const Recipe& recipe) {
    const auto found = std::ranges::find(pipelines_, recipe, &Pipeline::recipe);
    return found != pipelines_.end() ? *found : pipelines_.emplace_back(recipe);
}

std::span<const uint32_t> Pipelines::code_of(std::string_view shader) const {
    if (const auto found = replaced_.find(shader); found != replaced_.end()) return found->second;
    if (shader.empty()) return {};
    return std::ranges::find(built_in_shaders, shader, &BuiltInShader::name)->code;
}

Buffer Pipelines::make_shader_table(VkPipeline pipeline) const {
    std::array<std::byte, 3 * Buffer::alignment> handles{};
    for (const uint32_t group : {0u, 1u}) {
        check(device_.rays().group_handles(device_.handle(), pipeline, group, 1, device_.rays().handle_bytes,
                                           &handles[2 * Buffer::alignment * group]),
              "compiling shaders");
    }
    Buffer table(device_, handles.size());
    Commands commands(device_);
    vkCmdUpdateBuffer(commands.record(), table.handle(), 0, handles.size(), handles.data());
    commands.submit();
    commands.wait();
    return table;
}

Pipeline Pipelines::make(const Recipe& recipe, VkPipelineCache cache) const {
    const std::array<VkSpecializationMapEntry, 2> entries{{{0, 0, 4}, {1, 4, 4}}};
    const uvec2 values(recipe.variant, finishes_ ? VK_TRUE : VK_FALSE);
    const VkSpecializationInfo constants{entries.size(), entries.data(), sizeof(values), &values};
    std::vector<Owned<VkShaderModule>> modules;
    const auto stage = [&](std::string_view shader, VkShaderStageFlagBits kind) {
        const std::span<const uint32_t> code = code_of(shader);
        modules.push_back(device_.make(vkCreateShaderModule, vkDestroyShaderModule,
                                       {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                        .codeSize = code.size_bytes(),
                                        .pCode = code.data()}));
        return VkPipelineShaderStageCreateInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                               .stage = kind,
                                               .module = modules.back().get(),
                                               .pName = "main",
                                               .pSpecializationInfo = &constants};
    };
    VkPipeline pipeline = nullptr;
    const std::string doing = formatted("compiling {}", recipe.shader);
    if (recipe.casts_rays()) {
        const std::array stages{stage(recipe.shader, VK_SHADER_STAGE_RAYGEN_BIT_KHR),
                                stage(hit_shaders[0], VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR),
                                stage(hit_shaders[1], VK_SHADER_STAGE_ANY_HIT_BIT_KHR)};
        check(make_ray_tracing(device_, cache, stages, bindings_.layout(), pipeline), doing);
    } else if (recipe.fragment.empty()) {
        const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                               .stage = stage(recipe.shader, VK_SHADER_STAGE_COMPUTE_BIT),
                                               .layout = bindings_.layout()};
        check(vkCreateComputePipelines(device_.handle(), cache, 1, &info, nullptr, &pipeline), doing);
    } else {
        const std::array stages{stage(recipe.shader, VK_SHADER_STAGE_VERTEX_BIT),
                                stage(recipe.fragment, VK_SHADER_STAGE_FRAGMENT_BIT)};
        check(make_graphics(device_.handle(), cache, recipe, stages, bindings_.layout(), pipeline), doing);
    }
    return {recipe, device_.own(pipeline, vkDestroyPipeline),
            recipe.casts_rays() ? make_shader_table(pipeline) : Buffer()};
}

void Pipelines::make_all(const std::vector<Pipeline*>& pipelines, VkPipelineCache cache) const {
    const Zone zone("compile shaders");
    std::vector<Pipeline> made(pipelines.size());
    parallel_for(made.size(), [&](size_t i) { made[i] = make(pipelines[i]->recipe, cache); });
    for (size_t i = 0; i < made.size(); ++i) *pipelines[i] = std::move(made[i]);
}

void Pipelines::compile(const Store& store, bool finishes) {
    if (finishes && !std::exchange(finishes_, true)) {
        for (Pipeline& pipeline : pipelines_) {
            if (reads_finishes(code_of(pipeline.recipe.shader)) || reads_finishes(code_of(pipeline.recipe.fragment)))
                pipeline.handle.reset();
        }
    }
    const VkPhysicalDeviceProperties& gpu = device_.properties();
    Digest digest =
        Digest().add(finishes_, gpu.vendorID, gpu.deviceID, gpu.driverVersion).add_all(gpu.pipelineCacheUUID);
    std::vector<Pipeline*> wanted;
    for (Pipeline& pipeline : pipelines_) {
        if (pipeline.handle) continue;
        const Recipe& recipe = pipeline.recipe;
        digest.add_all(code_of(recipe.shader)).add_all(code_of(recipe.fragment)).add(recipe.variant, recipe.colour);
        wanted.push_back(&pipeline);
    }
    if (wanted.empty()) return;
    for (const std::string_view shader : hit_shaders) digest.add_all(code_of(shader));
    const std::string name = "pipelines-" + digest.text();
    std::string data = store.read(name);
    const Owned<VkPipelineCache> cache = device_.make(vkCreatePipelineCache, vkDestroyPipelineCache,
                                                      {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                                       .initialDataSize = data.size(),
                                                       .pInitialData = data.data()});
    make_all(wanted, cache.get());
    if (!data.empty()) return;
    size_t size = 0;
    check(vkGetPipelineCacheData(device_.handle(), cache.get(), &size, nullptr), "saving shaders");
    data.resize(size);
    check(vkGetPipelineCacheData(device_.handle(), cache.get(), &size, data.data()), "saving shaders");
    store.write(name, std::string_view(data).substr(0, size));
}

void Pipelines::replace(const ShaderCode& code) {
    for (const auto& [name, words] : code) replaced_[name] = words;
    std::vector<Pipeline*> stale;
    for (Pipeline& pipeline : pipelines_) {
        const bool hits =
            pipeline.recipe.casts_rays() && (code.contains(hit_shaders[0]) || code.contains(hit_shaders[1]));
        if (hits || code.contains(pipeline.recipe.shader) || code.contains(pipeline.recipe.fragment))
            stale.push_back(&pipeline);
    }
    make_all(stale, nullptr);
}

}  // namespace candela::gpu
