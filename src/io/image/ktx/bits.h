#pragma once

#include <cstring>

#include "core/math.h"
#include "io/file.h"

namespace candela::ktx {

// Takes bits from the lowest of the first byte on. Past the end they are zeros, and overran() says so.
class Bits {
public:
    explicit Bits(Bytes bytes) : bytes_(bytes) {}

    // At most 32.
    [[nodiscard]] uint32_t peek(uint32_t count) const {
        uint64_t word = 0;
        const size_t byte = place_ / 8;
        if (byte + 8 <= bytes_.size()) {
            std::memcpy(&word, &bytes_[byte], 8);
        } else if (byte < bytes_.size()) {
            std::memcpy(&word, &bytes_[byte], bytes_.size() - byte);
        }
        return static_cast<uint32_t>(word >> place_ % 8 & ((uint64_t{1} << count) - 1));
    }

    void skip(uint32_t count) { place_ += count; }

    uint32_t take(uint32_t count) {
        const uint32_t value = peek(count);
        skip(count);
        return value;
    }

    [[nodiscard]] bool overran() const { return place_ > bytes_.size() * 8; }

private:
    Bytes bytes_;
    size_t place_ = 0;
};

}  // namespace candela::ktx
