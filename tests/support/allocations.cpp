#include "support/allocations.h"

#include <atomic>

namespace {

std::atomic<std::size_t> allocation_count;

}  // namespace

std::size_t candela::testing::allocations() { return allocation_count; }

// The linker sends the project's own calls of the plain and the aligned operator here.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the names are the linker's.
#define COUNTED(symbol)                                                          \
    extern "C" void* __real_##symbol(std::size_t bytes, std::size_t alignment);  \
    extern "C" void* __wrap_##symbol(std::size_t bytes, std::size_t alignment) { \
        ++allocation_count;                                                      \
        return __real_##symbol(bytes, alignment);                                \
    }
COUNTED(_Znwm)
COUNTED(_Znam)
COUNTED(_ZnwmSt11align_val_t)
COUNTED(_ZnamSt11align_val_t)
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
