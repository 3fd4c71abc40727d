#include "core/arena.h"

#include <algorithm>
#include <utility>

#include "core/math.h"
#include "core/memory.h"

namespace candela {

std::size_t Arena::bytes() const {
    size_t lines = 0;
    for (const Block& block : blocks_) lines += block.size;
    return lines * sizeof(Line);
}

void* Arena::take_bytes(std::size_t count) {
    constexpr size_t least_lines = (size_t{1} << 20) / sizeof(Line);
    const size_t lines = std::max<size_t>(divide_up(count, sizeof(Line)), 1);
    if (top_.used > 0 && top_.used + lines > blocks_[top_.block].size) top_ = {top_.block + 1, 0};
    if (top_.block == blocks_.size()) blocks_.emplace_back();
    Block& block = blocks_[top_.block];
    if (lines > block.size) {
        // Nothing is in it. The spare room keeps a list that grows a little in each frame from moving in each.
        block = {};
        const size_t size = std::max(lines + lines / 8, least_lines);
        check_memory(static_cast<double>(bytes() + size * sizeof(Line)), "a picture of this size");
        block = {HugeArray<Line>(size), size};
    }
    return &block.lines[std::exchange(top_.used, top_.used + lines)];
}

}  // namespace candela
