#include "core/mip_chain.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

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

// Two texels side by side.
using Pair = std::array<Rgba8, 2>;

Rgba8 average_linear(Pair upper, Pair lower) {
    const auto sum = [&](int shift) {
        constexpr uint64_t alternate = 0x00ff00ff00ff00ff;
        const uint64_t columns = (std::bit_cast<uint64_t>(upper) >> shift & alternate) +
                                 (std::bit_cast<uint64_t>(lower) >> shift & alternate);
        return static_cast<uint32_t>((columns + (columns >> 32) + 0x00020002) >> 2 & alternate) << shift;
    };
    return std::bit_cast<Rgba8>(sum(0) | sum(8));
}

template <class Average>
void halve(std::span<const Rgba8> from, uvec2 from_size, std::span<Rgba8> to, uvec2 to_size, const Average& average) {
    // An odd side spreads its spare texel over the image, so that the level stays in register.
    const auto first = [](uint32_t index, uint32_t from_side, uint32_t to_side) {
        return 2 * index + static_cast<uint32_t>(from_side > 2 * to_side && 2 * index > to_side);
    };
    const auto pair_at = [&](const Rgba8* left) {
        Pair pair{*left, *left};
        if (from_size.x > 1) std::memcpy(&pair, left, sizeof(pair));
        return pair;
    };
    const size_t down = from_size.y > 1 ? from_size.x : 0;
    for (uint32_t y = 0; y < to_size.y; ++y) {
        const Rgba8* row = &from[size_t{first(y, from_size.y, to_size.y)} * from_size.x];
        Rgba8* out = &to[size_t{y} * to_size.x];
        for (uint32_t x = 0; x < to_size.x; ++x) {
            const Rgba8* corner = row + first(x, from_size.x, to_size.x);
            out[x] = average(pair_at(corner), pair_at(corner + down));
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
    opaque_ = std::bit_cast<Rgba8>(std::transform_reduce(level(0).begin(), level(0).end(), ~0u, std::bit_and{},
                                                         [](Rgba8 texel) { return std::bit_cast<uint32_t>(texel); }))
                  .a == 255;
    const auto as_light = [](Pair upper, Pair lower) {
        const Rgba8 a = upper[0];
        const Rgba8 b = upper[1];
        const Rgba8 c = lower[0];
        const Rgba8 d = lower[1];
        const auto& light = tables.light;
        const auto channel = [&](int i) {
            return tables.code[(light[a[i]] + light[b[i]] + light[c[i]] + light[d[i]] + 2) / 4];
        };
        return Rgba8(channel(0), channel(1), channel(2), (a.a + b.a + c.a + d.a + 2) / 4);
    };
    const auto as_numbers = [](Pair upper, Pair lower) { return average_linear(upper, lower); };
    for (uint32_t i = 1; i < levels_; ++i) {
        if (encoding == Encoding::srgb) {
            halve(level(i - 1), size(i - 1), level(i), size(i), as_light);
        } else {
            halve(level(i - 1), size(i - 1), level(i), size(i), as_numbers);
        }
    }
}

}  // namespace candela
