#pragma once

#include <bit>
#include <cstring>

#include "io/file.h"

namespace candela {

static_assert(std::endian::native == std::endian::little, "The readers and writers assume a little-endian machine.");

// Takes values from the front of a binary file, and fails at its end.
class Cursor {
public:
    // `format` names the kind of file in that message.
    Cursor(Bytes bytes, std::string_view format) : rest_(bytes), format_(format) {}

    Bytes take(size_t count) {
        if (count > rest_.size()) fail("broken {}: the file ends early", format_);
        const Bytes taken = rest_.first(count);
        rest_ = rest_.subspan(count);
        return taken;
    }

    template <class T>
        requires std::is_trivially_copyable_v<T>
    T take() {
        T value{};
        std::memcpy(static_cast<void*>(&value), take(sizeof(T)).data(), sizeof(T));
        return value;
    }

    // A cursor on a part of what is left.
    [[nodiscard]] Cursor part(size_t offset, size_t count) const {
        Cursor ahead = *this;
        ahead.take(offset);
        return {ahead.take(count), format_};
    }

    [[nodiscard]] Bytes rest() const { return rest_; }

private:
    Bytes rest_;
    std::string_view format_;
};

}  // namespace candela
