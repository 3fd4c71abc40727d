#include "gpu/vulkan/recorder.h"

#include <array>
#include <cassert>

#include "core/profile.h"

namespace candela::gpu {

Recorder::Recorder(const Device& device, const Bindings& bindings)
    : device_(device),
      bindings_(bindings),
      timestamps_(device.make(vkCreateQueryPool, vkDestroyQueryPool,
                              {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                               .queryType = VK_QUERY_TYPE_TIMESTAMP,
                               .queryCount = max_passes + 1})),
      commands_(device) {}

void Recorder::begin_with(std::span<const std::byte> uniforms) {
    passes_.clear();
    VkCommandBuffer commands = commands_.record();
    vkCmdResetQueryPool(commands, timestamps_.get(), 0, max_passes + 1);
    vkCmdUpdateBuffer(commands, bindings_.uniforms().handle(), 0, uniforms.size(), uniforms.data());
    bindings_.bind(commands);
}

void Recorder::write_timestamp() {
    if (device_.timestamp_bits() == 0) return;
    vkCmdWriteTimestamp2(commands_.record(), VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, timestamps_.get(),
                         static_cast<uint32_t>(passes_.size()));
}

void Recorder::pass(std::string_view name) {
    assert(passes_.size() < max_passes);
    write_timestamp();
    passes_.push_back({name});
}

void Recorder::clear(const Buffer& buffer, size_t bytes, size_t offset) {
    vkCmdFillBuffer(commands_.record(), buffer.handle(), offset, bytes, 0);
}

void Recorder::copy(const Buffer& source, const Buffer& target) {
    commands_.barrier();
    const VkBufferCopy all{.size = source.size()};
    vkCmdCopyBuffer(commands_.record(), source.handle(), target.handle(), 1, &all);
}

void Recorder::dispatch(std::span<const uint32_t> spirv, uvec3 groups, uint32_t variant) {
    Owned<VkPipeline>& pipeline = pipelines_[{spirv.data(), variant}];
    if (!pipeline) {
        const Zone zone("compile shader");
        pipeline = bindings_.make_pipeline(spirv, variant);
    }
    commands_.barrier();
    vkCmdBindPipeline(commands_.record(), VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.get());
    vkCmdDispatch(commands_.record(), groups.x, groups.y, groups.z);
    ++passes_.back().dispatches;
}

std::vector<PassTime> Recorder::finish() {
    const Zone zone("submit and wait");
    write_timestamp();
    commands_.submit();
    commands_.wait();
    if (device_.timestamp_bits() == 0) return passes_;

    std::array<uint64_t, max_passes + 1> ticks{};
    check(vkGetQueryPoolResults(device_.handle(), timestamps_.get(), 0, static_cast<uint32_t>(passes_.size() + 1),
                                sizeof(ticks), ticks.data(), sizeof(uint64_t),
                                VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
          "reading timestamps");
    const auto since_start = [&](size_t i) {
        const uint64_t valid = ~uint64_t{0} >> (64 - device_.timestamp_bits());
        return static_cast<double>((ticks[i] - ticks[0]) & valid) * device_.properties().limits.timestampPeriod / 1e6;
    };
    for (size_t i = 0; i < passes_.size(); ++i) {
        passes_[i].start_ms = since_start(i);
        passes_[i].milliseconds = since_start(i + 1) - since_start(i);
    }
    return passes_;
}

}  // namespace candela::gpu
