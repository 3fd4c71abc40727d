#include "gpu/vulkan/commands.h"

namespace candela::gpu {

Commands::Commands(const Device& device)
    : device_(device),
      pool_(device.make(
          vkCreateCommandPool, vkDestroyCommandPool,
          {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = device.queue_family()})),
      fence_(device.make(vkCreateFence, vkDestroyFence, {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO})) {
    const VkCommandBufferAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool_.get(), .commandBufferCount = 1};
    check(vkAllocateCommandBuffers(device.handle(), &info, &buffer_), "making a command buffer");
}

Commands::~Commands() {
    VkFence fence = fence_.get();
    if (pending_) vkWaitForFences(device_.handle(), 1, &fence, VK_TRUE, UINT64_MAX);
}

VkCommandBuffer Commands::record() {
    if (recording_) return buffer_;
    wait();
    check(vkResetCommandPool(device_.handle(), pool_.get(), 0), "recording commands");
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(vkBeginCommandBuffer(buffer_, &info), "recording commands");
    recording_ = true;
    return buffer_;
}

void Commands::barrier() {
    const VkMemoryBarrier2 all{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                               .srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                               .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                               .dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_2_HOST_BIT,
                               .dstAccessMask = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT};
    const VkDependencyInfo info{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .memoryBarrierCount = 1, .pMemoryBarriers = &all};
    vkCmdPipelineBarrier2(record(), &info);
}

void Commands::change_layout(VkImage image, VkImageLayout from, VkImageLayout to, VkImageAspectFlags aspect) {
    const VkImageMemoryBarrier2 change{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                                       .srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                       .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                                       .dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                       .dstAccessMask = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT,
                                       .oldLayout = from,
                                       .newLayout = to,
                                       .image = image,
                                       .subresourceRange = {aspect, 0, VK_REMAINING_MIP_LEVELS, 0, 1}};
    const VkDependencyInfo info{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .imageMemoryBarrierCount = 1, .pImageMemoryBarriers = &change};
    vkCmdPipelineBarrier2(record(), &info);
}

void Commands::begin_drawing(const Canvas& canvas) {
    const auto attach = [](VkImageView view, bool kept, const VkClearValue& clear) {
        return VkRenderingAttachmentInfo{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                         .imageView = view,
                                         .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                         .loadOp = kept ? VK_ATTACHMENT_LOAD_OP_LOAD : VK_ATTACHMENT_LOAD_OP_CLEAR,
                                         .clearValue = clear};
    };
    const auto colour = attach(canvas.colour, canvas.keeps_colour, {.color = {.uint32 = {~0u, ~0u, ~0u, ~0u}}});
    const auto depth = attach(canvas.depth, canvas.keeps_depth, {.depthStencil = {0, 0}});
    const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .renderArea = {.extent = {canvas.size.x, canvas.size.y}},
                               .layerCount = 1,
                               .colorAttachmentCount = 1,
                               .pColorAttachments = &colour,
                               .pDepthAttachment = &depth};
    vkCmdBeginRendering(record(), &info);
    const VkViewport all{0, 0, static_cast<float>(canvas.size.x), static_cast<float>(canvas.size.y), 0, 1};
    vkCmdSetViewport(buffer_, 0, 1, &all);
    vkCmdSetScissor(buffer_, 0, 1, &info.renderArea);
}

void Commands::submit(VkSemaphore after, VkSemaphore done) {
    if (!recording_) return;
    barrier();
    recording_ = false;
    check(vkEndCommandBuffer(buffer_), "recording commands");
    const VkPipelineStageFlags all = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .waitSemaphoreCount = after != nullptr ? 1u : 0u,
                            .pWaitSemaphores = &after,
                            .pWaitDstStageMask = &all,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &buffer_,
                            .signalSemaphoreCount = done != nullptr ? 1u : 0u,
                            .pSignalSemaphores = &done};
    check(device_.with_queue([&](VkQueue queue) { return vkQueueSubmit(queue, 1, &info, fence_.get()); }),
          "submitting work");
    pending_ = true;
}

void Commands::wait() {
    if (!pending_) return;
    VkFence fence = fence_.get();
    check(vkWaitForFences(device_.handle(), 1, &fence, VK_TRUE, UINT64_MAX), "drawing");
    pending_ = false;
    check(vkResetFences(device_.handle(), 1, &fence), "drawing");
}

}  // namespace candela::gpu
