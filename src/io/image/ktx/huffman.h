#pragma once

#include <vector>

#include "io/image/ktx/bits.h"

namespace candela::ktx {

// A canonical Huffman code, as in Deflate.
class Huffman {
public:
    // Takes a table in BasisLZ's form.
    static Huffman read(Bits& bits);

    uint32_t take(Bits& bits) const {
        const Entry entry = entries_[bits.peek(longest_)];
        if (entry.length == 0) fail("broken KTX2: its data has a code that is in no table");
        bits.skip(entry.length);
        return entry.symbol;
    }

private:
    struct Entry {
        uint16_t symbol;
        uint16_t length;
    };

    explicit Huffman(std::span<const uint8_t> lengths);

    uint32_t longest_ = 0;
    std::vector<Entry> entries_;  // For each value of the next `longest_` bits.
};

}  // namespace candela::ktx
