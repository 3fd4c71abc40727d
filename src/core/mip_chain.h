#pragma once

#include <array>
#include <span>

#include "core/huge_array.h"
#include "core/image.h"

namespace candela {

enum class Encoding : uint8_t { linear, srgb };

// An 8-bit RGBA image and its halvings down to one texel, one after another in memory.
// A decoder writes level(0) in place, and finish() then fills in the rest.
class MipChain {
public:
    static constexpr uint32_t max_levels = 16;

    explicit MipChain(uvec2 size);

    // Averages colours as light where they are sRGB. Alpha is always linear.
    void finish(Encoding encoding);

    // A copy of one level, as the first of a chain that is still to be finished.
    [[nodiscard]] MipChain copy_of_level(uint32_t index) const;

    [[nodiscard]] size_t bytes() const { return first_texel_[levels_] * sizeof(Rgba8); }
    [[nodiscard]] Encoding encoding() const { return encoding_; }
    [[nodiscard]] bool opaque() const { return opaque_; }
    [[nodiscard]] uint32_t levels() const { return levels_; }
    [[nodiscard]] uvec2 size(uint32_t index = 0) const { return glm::max(size_ >> index, 1u); }
    [[nodiscard]] uint32_t first_texel(uint32_t index) const { return first_texel_[index]; }
    [[nodiscard]] std::span<Rgba8> level(uint32_t index) & { return {&texels_[first_texel_[index]], count(index)}; }
    [[nodiscard]] std::span<const Rgba8> level(uint32_t index) const& {
        return {&texels_[first_texel_[index]], count(index)};
    }

private:
    [[nodiscard]] size_t count(uint32_t index) const { return first_texel_[index + 1] - first_texel_[index]; }

    uvec2 size_;
    uint32_t levels_;
    Encoding encoding_ = Encoding::linear;
    bool opaque_ = true;
    std::array<uint32_t, max_levels + 1> first_texel_{};
    HugeArray<Rgba8> texels_;
};

}  // namespace candela
