#include "core/huge_array.h"

#include <sys/mman.h>

namespace candela {

void prefer_huge_pages(void* block, std::size_t bytes) {
    constexpr std::size_t page = 4096;
    if (std::align(page, page, block, bytes) != nullptr) madvise(block, bytes / page * page, MADV_HUGEPAGE);
}

}  // namespace candela
