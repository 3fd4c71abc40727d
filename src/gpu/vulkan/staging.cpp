#include "gpu/vulkan/staging.h"

#include <algorithm>
#include <cstring>

namespace candela::gpu {

VkBufferCopy Staging::stage(std::span<const std::byte> bytes, size_t unit) {
    if (slot_bytes - used_ < unit) {
        slots_[current_].commands.submit();
        current_ = (current_ + 1) % slots_.size();
        used_ = 0;
    }
    Slot& slot = slots_[current_];
    slot.commands.wait();
    const VkBufferCopy copy{.srcOffset = used_, .size = std::min(bytes.size(), (slot_bytes - used_) / unit * unit)};
    std::memcpy(&slot.buffer.mapped()[used_], bytes.data(), copy.size);
    used_ += divide_up<size_t>(copy.size, 16) * 16;
    return copy;
}

void Staging::upload_bytes(std::span<const std::byte> bytes, const Buffer& target, size_t byte_offset) {
    while (!bytes.empty()) {
        VkBufferCopy copy = stage(bytes, 4);
        copy.dstOffset = byte_offset;
        Slot& slot = slots_[current_];
        vkCmdCopyBuffer(slot.commands.record(), slot.buffer.handle(), target.handle(), 1, &copy);
        bytes = bytes.subspan(copy.size);
        byte_offset += copy.size;
    }
}

void Staging::upload(const MipChain& chain, uint32_t first_level, VkImage image) {
    slots_[current_].commands.change_layout(image, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    for (uint32_t level = first_level; level < chain.levels(); ++level) {
        const uvec2 size = chain.size(level);
        const size_t row_bytes = size.x * sizeof(Rgba8);
        for (uint32_t row = 0; row < size.y;) {
            const VkBufferCopy staged = stage(std::as_bytes(chain.level(level)).subspan(row * row_bytes), row_bytes);
            const auto rows = static_cast<uint32_t>(staged.size / row_bytes);
            const VkBufferImageCopy copy{.bufferOffset = staged.srcOffset,
                                         .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level - first_level, 0, 1},
                                         .imageOffset = {0, static_cast<int32_t>(row), 0},
                                         .imageExtent = {size.x, rows, 1}};
            Slot& slot = slots_[current_];
            vkCmdCopyBufferToImage(slot.commands.record(), slot.buffer.handle(), image,
                                   VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &copy);
            row += rows;
        }
    }
    slots_[current_].commands.change_layout(image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                                            VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
}

void Staging::finish() {
    slots_[current_].commands.submit();
    for (Slot& slot : slots_) slot.commands.wait();
    used_ = 0;
}

std::span<std::byte> Staging::fetch(const Buffer& source, size_t byte_offset, size_t bytes, Buffer& landing) {
    finish();
    landing.reserve(device_, bytes, Buffer::Place::download);
    const VkBufferCopy copy{.srcOffset = byte_offset, .size = bytes};
    vkCmdCopyBuffer(slots_[current_].commands.record(), source.handle(), landing.handle(), 1, &copy);
    finish();
    return landing.mapped().first(bytes);
}

void Staging::download_bytes(const Buffer& source, std::span<std::byte> bytes) {
    Buffer landing;
    for (size_t done = 0; done < bytes.size(); done += 4 * slot_bytes)
        std::ranges::copy(fetch(source, done, std::min(4 * slot_bytes, bytes.size() - done), landing), &bytes[done]);
}

}  // namespace candela::gpu
