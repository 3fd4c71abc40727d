#include <algorithm>

#include "io/image/ktx/bits.h"
#include "io/image/ktx/blocks.h"

namespace candela::ktx {
namespace {

// Each digit is a texel's subset.
constexpr auto halves = std::to_array<std::string_view>({
    "0011001100110011", "0001000100010001", "1000100010001000", "0001001100110111", "1111111011101100",
    "0011011101111111", "1110110010000000", "1111111011001000", "0000000000010011", "1100100000000000",
    "0000000101111111", "1111111111101000", "1110100000000000", "1111111100000000", "0000111111111111",
    "1111111111110000", "1000111011111111", "1111111101110001", "0111001100010000", "0011000100000000",
    "0000100011001110", "1111111101110011", "1000110011001110", "0011000100010000", "1111011101110011",
    "0110011001100110", "1111000000001111", "1010101010101010", "1111000011110000", "1001001101101100",
});
constexpr auto other_halves = std::to_array<std::string_view>({
    "0000111100000000", "0010001000100010", "1100110010000000", "0000000100110011", "1111111100001111",
    "0100010001000100", "0001001111111111", "0111001100110011", "1100000000111100", "0111011100000000",
    "0000000011101110", "1100000000001100", "0111001100000000", "0000000111111111", "1111111111110110",
    "1100110011001000", "1111111110001000", "0011011011001000", "1111011100000000",
});
constexpr auto thirds = std::to_array<std::string_view>({
    "0000000011221122",
    "1111111100002222",
    "1111000000002222",
    "1111222200000000",
    "1120112011201120",
    "0112011201120112",
    "0211021102110211",
    "2000200021112111",
    "2012201220122012",
    "1111000022221111",
    "0022001100110022",
});
constexpr auto undivided = std::to_array<std::string_view>({"0000000000000000"});

struct BlockMode {
    uint32_t code;
    uint32_t code_bits;
    uint32_t hint_bits;  // For transcoders.
    uint32_t channels;   // Grey and alpha, RGB, or RGBA. 0 for one colour.
    uint32_t subsets;
    uint32_t planes;
    uint32_t endpoint_bits;
    uint32_t radix;  // Of an endpoint's further digit: 1 for none, 3 or 5.
    uint32_t weight_bits;
    std::span<const std::string_view> patterns = undivided;
};

// By the specification's mode index.
constexpr auto modes = std::to_array<BlockMode>({
    {0x01, 4, 15, 3, 1, 1, 6, 3, 4},         {0x35, 6, 15, 3, 1, 1, 8, 1, 2},
    {0x1d, 5, 15, 3, 2, 1, 4, 1, 3, halves}, {0x03, 5, 15, 3, 3, 1, 2, 3, 2, thirds},
    {0x13, 5, 15, 3, 2, 1, 3, 5, 2, halves}, {0x0b, 5, 15, 3, 1, 1, 8, 1, 3},
    {0x1b, 5, 15, 3, 1, 2, 5, 5, 2},         {0x07, 5, 15, 3, 2, 1, 3, 5, 2, other_halves},
    {0x17, 5, 0, 0, 1, 1, 8, 1, 1},          {0x0f, 5, 23, 4, 2, 1, 4, 1, 2, halves},
    {0x02, 3, 17, 4, 1, 1, 4, 3, 4},         {0x00, 2, 17, 4, 1, 2, 4, 3, 2},
    {0x06, 3, 17, 4, 1, 1, 6, 3, 3},         {0x1f, 5, 23, 4, 1, 2, 8, 1, 1},
    {0x0d, 5, 23, 4, 1, 1, 8, 1, 2},         {0x05, 7, 23, 2, 1, 1, 8, 1, 4},
    {0x15, 6, 23, 2, 2, 1, 8, 1, 2, halves}, {0x25, 6, 23, 2, 1, 2, 8, 1, 2},
    {0x09, 4, 15, 3, 1, 1, 5, 1, 5},
});

// Fills `wanted` bits with copies of a value's.
constexpr uint32_t repeated(uint32_t value, uint32_t bits, uint32_t wanted) {
    uint32_t result = 0;
    uint32_t filled = 0;
    for (; filled < wanted; filled += bits) result = result << bits | value;
    return result >> (filled - wanted);
}

// ASTC's rule. The lowest bit mirrors the value, the others are spread over nine bits, and the digit steps between.
constexpr uint32_t unquantised(const BlockMode& mode, uint32_t digit, uint32_t bits) {
    if (mode.radix == 1) return repeated(bits, mode.endpoint_bits, 8);
    const uint32_t high = bits >> 1;
    const std::array<uvec2, 5> spreads_and_steps{{{high * 0x116, 93},
                                                  {high << 7 | high << 1 | high >> 1, 26},
                                                  {high << 6 | high, 22},
                                                  {high << 5 | high >> 3, 6},
                                                  {high << 4 | high >> 4, 5}}};
    const uvec2 terms = spreads_and_steps[mode.endpoint_bits - 2];
    const uint32_t mirror = (bits & 1) * 0x1ff;
    return (mirror & 0x80) | ((digit * terms.y + terms.x) ^ mirror) >> 2;
}

// The low and the high colour of each subset.
std::array<uvec4, 6> take_endpoints(Bits& bits, const BlockMode& mode) {
    const uint32_t count = 2 * mode.channels * mode.subsets;
    std::array<uint32_t, 18> values{};
    const uint32_t bundle = mode.radix == 3 ? 5 : 3;
    for (uint32_t first = 0; first < count && mode.radix > 1; first += bundle) {
        const uint32_t digits = std::min(bundle, count - first);
        uint32_t packed = bits.take(mode.radix == 3 ? divide_up(8 * digits, 5u) : divide_up(7 * digits, 3u));
        for (uint32_t i = 0; i < digits; ++i, packed /= mode.radix) values[first + i] = packed % mode.radix;
    }
    for (uint32_t i = 0; i < count; ++i) values[i] = unquantised(mode, values[i], bits.take(mode.endpoint_bits));

    std::array<uvec4, 6> endpoints{};
    for (uint32_t i = 0; i < 2 * mode.subsets; ++i) {
        const uint32_t* v = &values[i / 2 * 2 * mode.channels + i % 2];
        endpoints[i] =
            mode.channels == 2 ? uvec4(uvec3(v[0]), v[2]) : uvec4(v[0], v[2], v[4], mode.channels == 4 ? v[6] : 255);
    }
    return endpoints;
}

Block filled(Rgba8 colour) {
    Block block;
    block.fill(colour);
    return block;
}

}  // namespace

Block decode_uastc(std::span<const unsigned char, 16> bytes, bool srgb) {
    constexpr Rgba8 invalid(255, 0, 255, 255);
    std::array<unsigned char, 24> padded{};
    std::ranges::copy(bytes, padded.begin());
    Bits bits(padded);
    const auto* mode =
        std::ranges::find_if(modes, [&](const BlockMode& m) { return bits.peek(m.code_bits) == m.code; });
    if (mode == modes.end()) return filled(invalid);
    bits.skip(mode->code_bits + mode->hint_bits);
    if (mode->channels == 0) return filled(std::bit_cast<Rgba8>(bits.take(32)));

    const uint32_t pattern = bits.take(std::bit_width(mode->patterns.size() - 1));
    if (pattern >= mode->patterns.size()) return filled(invalid);
    const int second_plane = mode->planes == 1 ? 0 : mode->channels == 2 ? 3 : static_cast<int>(bits.take(2));
    std::array<uvec4, 6> endpoints = take_endpoints(bits, *mode);
    for (uvec4& endpoint : endpoints) endpoint = endpoint << 8u | (srgb ? uvec4(0x80) : endpoint);

    Block block;
    uint32_t begun = 0;  // A bit for each subset. The top bit of its first weight is 0, and is not stored.
    for (size_t i = 0; i < block.size(); ++i) {
        const uint32_t subset = mode->patterns[pattern][i] - '0';
        const auto take_weight = [&] {
            const uint32_t weight =
                repeated(bits.take(mode->weight_bits - (~begun >> subset & 1)), mode->weight_bits, 6);
            return weight > 32 ? weight + 1 : weight;
        };
        uvec4 weights(take_weight());
        if (mode->planes == 2) weights[second_plane] = take_weight();
        begun |= 1u << subset;
        block[i] = (endpoints[2 * subset] * (64u - weights) + endpoints[2 * subset + 1] * weights + 32u) >> 14u;
    }
    return block;
}

}  // namespace candela::ktx
