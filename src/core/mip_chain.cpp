#include "core/mip_chain.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace candela {
namespace {

// Light as 14-bit integers, so that four texels add up in 16 bits.
struct SrgbTables {
    static constexpr int one = (1 << 14) - 1;
    std::array<uint16_t, 256> light{};
    std::array<uint8_t, one + 1> code{};

    SrgbTables() {
        for (int i = 0; i < 256; ++i) {
            light[i] = static_cast<uint16_t>(std::lround(one * linear_from_srgb(static_cast<float>(i) / 255)));
        }
        for (int i = 0; i <= one; ++i) code[i] = srgb_byte(static_cast<float>(i) / one);
    }
};

Rgba8 average_linear(Rgba8 a, Rgba8 b, Rgba8 c, Rgba8 d) {
    constexpr uint32_t alternate = 0x00ff00ff;
    uint32_t even = 0x00020002;
    uint32_t odd = 0x00020002;
    for (const Rgba8 texel : {a, b, c, d}) {
        even += std::bit_cast<uint32_t>(texel) & alternate;
        odd += (std::bit_cast<uint32_t>(texel) >> 8) & alternate;
    }
    return std::bit_cast<Rgba8>(((even >> 2) & alternate) | (((odd >> 2) & alternate) << 8));
}

template <class Average>
void halve(std::span<const Rgba8> from, uvec2 from_size, std::span<Rgba8> to, uvec2 to_size, const Average& average) {
    // An odd side spreads its spare texel over the image, so that the level stays in register.
    const auto first = [](uint32_t index, uint32_t from_side, uint32_t to_side) {
        return 2 * index + static_cast<uint32_t>(from_side > 2 * to_side && 2 * index > to_side);
    };
    const size_t right = from_size.x > 1 ? 1 : 0;
    const size_t down = from_size.y > 1 ? from_size.x : 0;
    for (uint32_t y = 0; y < to_size.y; ++y) {
        const Rgba8* row = &from[size_t{first(y, from_size.y, to_size.y)} * from_size.x];
        Rgba8* out = &to[size_t{y} * to_size.x];
        for (uint32_t x = 0; x < to_size.x; ++x) {
            const Rgba8* corner = row + first(x, from_size.x, to_size.x);
            out[x] = average(corner[0], corner[right], corner[down], corner[down + right]);
        }
    }
}

}  // namespace

MipChain::MipChain(uvec2 size) : size_(size), levels_(std::bit_width(std::max(size.x, size.y))) {
    check_image_size(size.x, size.y);
    for (uint32_t i = 0; i < levels_; ++i) first_texel_[i + 1] = first_texel_[i] + this->size(i).x * this->size(i).y;
    texels_ = HugeArray<Rgba8>(first_texel_[levels_]);
}

MipChain MipChain::copy_of_level(uint32_t index) const {
    MipChain copy(size(index));
    std::ranges::copy(level(index), copy.level(0).begin());
    return copy;
}

void MipChain::finish(Encoding encoding) {
    static const SrgbTables tables;
    encoding_ = encoding;
    opaque_ = std::ranges::all_of(level(0), [](Rgba8 texel) { return texel.a == 255; });
    const auto as_light = [](Rgba8 a, Rgba8 b, Rgba8 c, Rgba8 d) {
        const auto& light = tables.light;
        const auto channel = [&](int i) {
            return tables.code[(light[a[i]] + light[b[i]] + light[c[i]] + light[d[i]] + 2) / 4];
        };
        return Rgba8(channel(0), channel(1), channel(2), (a.a + b.a + c.a + d.a + 2) / 4);
    };
    const auto as_numbers = [](Rgba8 a, Rgba8 b, Rgba8 c, Rgba8 d) { return average_linear(a, b, c, d); };
    for (uint32_t i = 1; i < levels_; ++i) {
        if (encoding == Encoding::srgb) {
            halve(level(i - 1), size(i - 1), level(i), size(i), as_light);
        } else {
            halve(level(i - 1), size(i - 1), level(i), size(i), as_numbers);
        }
    }
}

}  // namespace candela
