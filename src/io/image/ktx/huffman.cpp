#include "io/image/ktx/huffman.h"

#include <algorithm>
#include <array>

namespace candela::ktx {

Huffman::Huffman(std::span<const uint8_t> lengths) {
    std::array<uint32_t, 17> counts{};
    for (const uint32_t length : lengths) {
        ++counts[length];
        longest_ = std::max(longest_, length);
    }
    std::array<uint32_t, 17> next_code{};
    for (size_t length = 2; length <= longest_; ++length)
        next_code[length] = 2 * (next_code[length - 1] + counts[length - 1]);

    entries_.resize(size_t{1} << longest_);
    for (size_t symbol = 0; symbol < lengths.size(); ++symbol) {
        const uint16_t length = lengths[symbol];
        if (length == 0) continue;
        const uint32_t code = next_code[length]++;
        if (code >> length != 0) fail("broken KTX2: a table has more codes than bits can tell apart");
        for (size_t i = glm::bitfieldReverse(code) >> (32 - length); i < entries_.size(); i += size_t{1} << length)
            entries_[i] = {static_cast<uint16_t>(symbol), length};
    }
}

Huffman Huffman::read(Bits& bits) {
    constexpr std::array order{17, 18, 19, 20, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 16};
    const size_t symbols = bits.take(14);
    if (symbols == 0) return Huffman({});
    const size_t given = bits.take(5);
    if (given > order.size()) fail("broken KTX2: a table has {} kinds of code length", given);
    std::array<uint8_t, order.size()> lengths_of_lengths{};
    for (size_t i = 0; i < given; ++i) lengths_of_lengths[order[i]] = static_cast<uint8_t>(bits.take(3));
    const Huffman code(lengths_of_lengths);

    // The last four symbols are runs, of zeros and then of the length before. Each has its bits and its least count.
    constexpr std::array<uvec2, 4> runs{{{3, 3}, {7, 11}, {2, 3}, {7, 7}}};
    std::vector<uint8_t> lengths;
    while (lengths.size() < symbols) {
        const uint32_t symbol = code.take(bits);
        if (symbol <= 16) {
            lengths.push_back(static_cast<uint8_t>(symbol));
        } else {
            const uint8_t length = symbol < 19 || lengths.empty() ? 0 : lengths.back();
            lengths.resize(lengths.size() + bits.take(runs[symbol - 17].x) + runs[symbol - 17].y, length);
        }
    }
    if (lengths.size() != symbols || bits.overran()) fail("broken KTX2: a table has the wrong size");
    return Huffman(lengths);
}

}  // namespace candela::ktx
