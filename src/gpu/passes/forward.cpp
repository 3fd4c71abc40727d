#include "gpu/passes/forward.h"

namespace candela::gpu {

uint32_t nearest_sample_count(const Device& device, Multisampling wanted) {
    const std::array counts{2u << static_cast<uint32_t>(wanted), 4u, 2u};
    const auto found =
        std::ranges::find_if(counts, [&](uint32_t count) { return has(device.info().sample_counts, count); });
    return found != counts.end() ? *found : 8;
}

ForwardPass::ForwardPass(Pipelines& pipelines)
    : device_(pipelines.device()),
      bindings_(pipelines.bindings()),
      order_(pipelines.add({"order_clusters.comp"})),
      gather_(pipelines.add({"gather_samples.comp"})) {
    for (const Multisampling wanted : {Multisampling::two, Multisampling::four, Multisampling::eight}) {
        const uint32_t count = nearest_sample_count(device_, wanted);
        const auto add = [&](std::string_view fragment, Recipe::Depth depth) {
            return &pipelines.add(
                {"forward.vert", 0, fragment, sample_format, static_cast<VkSampleCountFlagBits>(count), depth});
        };
        by_samples_[count] = {add("prepass.frag", Recipe::Depth::nearer), add("forward.frag", Recipe::Depth::equal)};
    }
}

void ForwardPass::prepare(FrameRecord& frame) {
    listed_bits_.provide(device_, frame.listed_bits, divide_up(frame.cluster_count, 32u));
    command_.provide(device_, frame.draw_command, 1);
    if (made_for_ == uvec3(frame.size, frame.msaa)) return;
    const VkPhysicalDeviceLimits& limits = device_.properties().limits;
    if (frame.size.x > limits.maxFramebufferWidth || frame.size.y > limits.maxFramebufferHeight) {
        fail("forward mode draws at most {} by {} on this GPU; --mode raster has no such limit",
             limits.maxFramebufferWidth, limits.maxFramebufferHeight);
    }
    made_for_ = {};
    colour_ = {};
    depth_ = {};
    const auto samples = static_cast<VkSampleCountFlagBits>(frame.msaa);
    colour_ = {device_, frame.size, sample_format, samples, sample_usage};
    depth_ = {device_, frame.size, depth_format, samples, depth_usage};
    bindings_.set_multisampled(colour_.view());
    made_for_ = {frame.size, frame.msaa};
}

void ForwardPass::prepass(Recorder& recorder, const FrameRecord& frame, uint32_t phase) const {
    const bool late = phase == phase_late;
    if (!late) {
        Commands& commands = recorder.commands();
        commands.change_layout(colour_.handle(), VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
        commands.change_layout(depth_.handle(), VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL,
                               VK_IMAGE_ASPECT_DEPTH_BIT);
    }
    recorder.dispatch(order_, uvec3(1));
    recorder.draw(*by_samples_.at(frame.msaa).prepass, {frame.size, colour_.view(), depth_.view(), late, late},
                  command_);
    recorder.cover(gather_, frame.size);
}

void ForwardPass::shade(Recorder& recorder, const FrameRecord& frame) const {
    recorder.pass("forward");
    if (has(frame.flags, frame_has_hi_z)) recorder.dispatch(order_, uvec3(1), {1, 0, 0, 0});
    recorder.draw(*by_samples_.at(frame.msaa).shade, {frame.size, colour_.view(), depth_.view(), false, true},
                  command_);
}

}  // namespace candela::gpu
