#pragma once

#include <span>
#include <vector>

#include "core/huge_array.h"

namespace candela {

// Scratch memory that is handed out in order and given back in reverse. It keeps what it has had, so the same work
// allocates nothing the second time. It holds about twice what was ever in use at once, at most.
class Arena {
public:
    struct Mark {
        std::size_t block = 0;
        std::size_t used = 0;
    };

    // Uninitialised. It fails where the computer has too little memory.
    template <class T>
        requires std::is_trivially_copyable_v<T>
    std::span<T> take(std::size_t count) {
        return {static_cast<T*>(take_bytes(count * sizeof(T))), count};
    }

    [[nodiscard]] Mark mark() const { return top_; }
    // Gives back all that was taken since.
    void rewind(Mark mark) { top_ = mark; }
    void reset() { top_ = {}; }

    [[nodiscard]] std::size_t bytes() const;

private:
    struct alignas(64) Line {};
    struct Block {
        HugeArray<Line> lines;
        std::size_t size = 0;
    };

    void* take_bytes(std::size_t count);

    std::vector<Block> blocks_;
    Mark top_;
};

}  // namespace candela
