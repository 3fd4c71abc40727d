#pragma once

#include <bit>
#include <cstddef>
#include <span>

#include "gpu/vulkan/device.h"

namespace candela::gpu {

// What may cross between the host and a GPU: a type that is nothing but its bytes, laid out as it is written.
template <class T>
concept Plain = std::is_trivially_copyable_v<T> && std::is_standard_layout_v<T>;

// The room that an array takes in a buffer that it shares.
constexpr size_t padded(size_t bytes) { return (bytes + 31) / 32 * 32; }

class Buffer {
public:
    enum class Place : uint8_t { device, upload, download };

    // The most that Vulkan lets a device ask of a BVH, its scratch memory or a table of shaders.
    static constexpr size_t alignment = 256;

    Buffer() = default;
    Buffer(const Device& device, size_t bytes, Place place = Place::device);

    [[nodiscard]] VkBuffer handle() const { return buffer_.get(); }
    [[nodiscard]] size_t size() const { return size_; }

    // Only for the host's places.
    [[nodiscard]] std::span<std::byte> mapped() const { return {mapped_, size_}; }

    [[nodiscard]] VkDeviceAddress start() const { return address_; }
    // A device address, for a record that shaders read. The host must not follow it.
    template <Plain T>
    [[nodiscard]] const T* address(size_t byte_offset = 0) const {
        return std::bit_cast<const T*>(address_ + byte_offset);
    }

    // Makes it anew, and says so, if it is smaller than `bytes` or far larger. The GPU must be done with it.
    bool reserve(const Device& device, size_t bytes, Place place = Place::device);

    // Reserves room for `count` records, and points `records` at it.
    template <Plain T>
    bool provide(const Device& device, const T*& records, size_t count) {
        const bool fresh = reserve(device, count * sizeof(T));
        records = address<T>();
        return fresh;
    }

private:
    Owned<VkBuffer> buffer_;
    size_t size_ = 0;
    VkDeviceAddress address_ = 0;
    std::byte* mapped_ = nullptr;
};

}  // namespace candela::gpu
