#pragma once

#include <array>
#include <ranges>

#include "core/mip_chain.h"
#include "gpu/vulkan/buffer.h"
#include "gpu/vulkan/commands.h"

namespace candela::gpu {

// The way between the host and the GPU's memory. Uploads go through a ring of buffers, so the host fills one
// while the GPU empties another.
class Staging {
public:
    explicit Staging(const Device& device) : device_(device), slots_{Slot(device), Slot(device), Slot(device)} {}

    template <std::ranges::contiguous_range Range>
        requires Plain<std::ranges::range_value_t<Range>>
    void upload(const Range& values, const Buffer& target, size_t byte_offset = 0) {
        upload_bytes(std::as_bytes(std::span(values)), target, byte_offset);
    }

    // Makes room in `buffer` for all of `values`, and points `address` there.
    template <Plain Record, class Range>
    void send(const Record*& address, Buffer& buffer, const Range& values) {
        const std::span<const Record> records(values);
        buffer.provide(device_, address, records.size());
        upload(records, buffer);
    }

    // Fills `image` from `first_level` on, and leaves it ready to sample.
    void upload(const MipChain& chain, uint32_t first_level, VkImage image);

    // Returns when every upload has arrived.
    void finish();
    // Runs `work` and finishes, even if it fails: its targets may be freed next.
    template <class Work>
    void finishing(const Work& work) {
        try {
            work();
        } catch (...) {
            finish();
            throw;
        }
        finish();
    }

    template <Plain Pixel>
    Image<Pixel> download(const Buffer& source, uvec2 size) {
        Image<Pixel> image(size);
        download_bytes(source, std::as_writable_bytes(image.pixels()));
        return image;
    }

    // Copies part of a buffer to one that the host can read, and gives where it lies.
    std::span<std::byte> fetch(const Buffer& source, size_t byte_offset, size_t bytes, Buffer& landing);

private:
    static constexpr size_t slot_bytes = size_t{8} << 20;

    struct Slot {
        explicit Slot(const Device& device) : buffer(device, slot_bytes, Buffer::Place::upload), commands(device) {}
        Buffer buffer;
        Commands commands;
    };

    // Copies as many whole units as fit to the ring. It gives where they lie, and how many bytes they are.
    VkBufferCopy stage(std::span<const std::byte> bytes, size_t unit);

    void upload_bytes(std::span<const std::byte> bytes, const Buffer& target, size_t byte_offset);
    void download_bytes(const Buffer& source, std::span<std::byte> bytes);

    const Device& device_;
    std::array<Slot, 3> slots_;
    size_t current_ = 0;
    size_t used_ = 0;
};

}  // namespace candela::gpu
