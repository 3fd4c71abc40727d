#pragma once

#include <cstdint>
#include <ranges>
#include <span>
#include <string>
#include <type_traits>

namespace candela {

// A 128-bit hash of all that was added, and of its order. What is added must have no padding.
struct Digest {
    template <std::ranges::contiguous_range Range>
        requires std::is_trivially_copyable_v<std::ranges::range_value_t<Range>>
    Digest& add_all(const Range& values) {
        return add_bytes(std::as_bytes(std::span(values)));
    }

    template <class... Values>
    Digest& add(const Values&... values) {
        (add_all(std::span(&values, 1)), ...);
        return *this;
    }

    Digest& add_bytes(std::span<const std::byte> bytes);
    [[nodiscard]] std::string text() const;
    bool operator==(const Digest&) const = default;

    std::uint64_t low = 0;
    std::uint64_t high = 0;
};

}  // namespace candela
