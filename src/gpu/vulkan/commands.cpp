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
    if (pending_) vkQueueWaitIdle(device_.queue());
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
    constexpr VkPipelineStageFlags2 stages =
        VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT;
    const VkMemoryBarrier2 all{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                               .srcStageMask = stages,
                               .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                               .dstStageMask = stages | VK_PIPELINE_STAGE_2_HOST_BIT,
                               .dstAccessMask = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT};
    const VkDependencyInfo info{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .memoryBarrierCount = 1, .pMemoryBarriers = &all};
    vkCmdPipelineBarrier2(record(), &info);
}

void Commands::submit() {
    if (!recording_) return;
    barrier();
    recording_ = false;
    check(vkEndCommandBuffer(buffer_), "recording commands");
    const VkSubmitInfo info{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &buffer_};
    check(vkQueueSubmit(device_.queue(), 1, &info, fence_.get()), "submitting work");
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
