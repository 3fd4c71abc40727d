#include "gpu/vulkan/recorder.h"

#include <array>
#include <cassert>

#include "core/profile.h"

namespace candela::gpu {

namespace {

// The ray-generation, miss, hit and callable shaders.
std::array<VkStridedDeviceAddressRegionKHR, 4> shader_regions(const Pipeline& pipeline) {
    std::array<VkStridedDeviceAddressRegionKHR, 4> regions{};
    for (size_t i = 0; i < 3; ++i)
        regions[i] = {pipeline.shader_table.start() + i * Buffer::alignment, Buffer::alignment, Buffer::alignment};
    return regions;
}

}  // namespace

Recorder::Recorder(const Device& device, const Bindings& bindings)
    : device_(device),
      bindings_(bindings),
      timestamps_(device.make(vkCreateQueryPool, vkDestroyQueryPool,
                              {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                               .queryType = VK_QUERY_TYPE_TIMESTAMP,
                               .queryCount = max_passes + 1})),
      head_(device),
      tail_(device) {}

void Recorder::begin_with(std::span<const std::byte> uniforms) {
    passes_.clear();
    hurried_ = false;
    tail_.wait();
    head_.discard();
    tail_.discard();
    commands_ = &head_;
    VkCommandBuffer commands = commands_->record();
    vkCmdResetQueryPool(commands, timestamps_.get(), 0, max_passes + 1);
    if (!uniforms.empty()) write(bindings_.uniforms(), uniforms);
    bind();
}

void Recorder::bind() {
    bindings_.bind(commands_->record(), VK_PIPELINE_BIND_POINT_COMPUTE);
    if (device_.casts_rays()) bindings_.bind(commands_->record(), VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR);
}

void Recorder::end_pass() {
    if (!passes_.empty()) {
        device_.end_label(commands_->record());
        passes_.back().host_ms = pass_clock_.milliseconds();
    }
    pass_clock_ = {};
    if (device_.timestamp_bits() == 0) return;
    vkCmdWriteTimestamp2(commands_->record(), VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, timestamps_.get(),
                         static_cast<uint32_t>(passes_.size()));
}

void Recorder::pass(std::string_view name) {
    assert(passes_.size() < max_passes);
    end_pass();
    if (hurried_ && passes_.size() == 1) {
        head_.submit();
        commands_ = &tail_;
        bind();
    }
    device_.begin_label(commands_->record(), std::string(name));
    passes_.push_back({name});
}

void Recorder::clear(const Buffer& buffer, size_t bytes, size_t offset) {
    if (bytes > 0) vkCmdFillBuffer(commands_->record(), buffer.handle(), offset, bytes, 0);
}

void Recorder::copy(const Buffer& source, const Buffer& target) {
    commands_->barrier();
    const VkBufferCopy all{.size = source.size()};
    vkCmdCopyBuffer(commands_->record(), source.handle(), target.handle(), 1, &all);
}

void Recorder::write(const Buffer& buffer, std::span<const std::byte> bytes) {
    vkCmdUpdateBuffer(commands_->record(), buffer.handle(), 0, bytes.size(), bytes.data());
}

void Recorder::use(const Pipeline& pipeline, const uvec4& step) {
    commands_->barrier();
    vkCmdBindPipeline(
        commands_->record(),
        pipeline.recipe.casts_rays() ? VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR : VK_PIPELINE_BIND_POINT_COMPUTE,
        pipeline.handle.get());
    bindings_.push(commands_->record(), step);
    ++passes_.back().draws;
}

void Recorder::dispatch(const Pipeline& pipeline, uvec3 groups, uvec4 step) {
    use(pipeline, step);
    if (pipeline.recipe.casts_rays()) {
        const auto [first, miss, hit, callable] = shader_regions(pipeline);
        device_.rays().trace(commands_->record(), &first, &miss, &hit, &callable, groups.x, groups.y, groups.z);
    } else {
        vkCmdDispatch(commands_->record(), groups.x, groups.y, groups.z);
    }
}

void Recorder::cover(const Pipeline& pipeline, uvec2 size, uvec4 step) {
    dispatch(pipeline, {pipeline.recipe.casts_rays() ? size : (size + 7u) / 8u, 1}, step);
}

void Recorder::dispatch_indirect(const Pipeline& pipeline, const Buffer& sizes, size_t offset, uvec4 step) {
    use(pipeline, step);
    if (pipeline.recipe.casts_rays()) {
        const auto [first, miss, hit, callable] = shader_regions(pipeline);
        device_.rays().trace_indirect(commands_->record(), &first, &miss, &hit, &callable, sizes.start() + offset);
    } else {
        vkCmdDispatchIndirect(commands_->record(), sizes.handle(), offset);
    }
}

void Recorder::draw(const Pipeline& pipeline, const Canvas& canvas, const Buffer& command) {
    commands_->barrier();
    commands_->begin_drawing(canvas);
    bindings_.bind(commands_->record(), VK_PIPELINE_BIND_POINT_GRAPHICS);
    vkCmdBindPipeline(commands_->record(), VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline.handle.get());
    vkCmdDrawIndirect(commands_->record(), command.handle(), 0, 1, 0);
    vkCmdEndRendering(commands_->record());
    ++passes_.back().draws;
}

void Recorder::finish(FrameReport& report) {
    end_pass();
    commands_->submit();
    {
        const Zone zone("wait");
        const Stopwatch clock;
        tail_.wait();
        head_.wait();
        report.waited_ms += clock.milliseconds();
    }
    read_timestamps();
    const double start_ms = report.device_ms();
    for (const PassTime& pass : passes_) report.passes.emplace_back(pass).start_ms += start_ms;
}

void Recorder::read_timestamps() {
    if (device_.timestamp_bits() == 0) return;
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
}

}  // namespace candela::gpu
