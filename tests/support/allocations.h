#pragma once

#include <cstddef>

namespace candela::testing {

// How many times any thread has called operator new.
std::size_t allocations();

}  // namespace candela::testing
