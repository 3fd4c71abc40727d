#pragma once

#include <pmmintrin.h>

#include "shading/lanes.h"

namespace candela::lanes {

// Denormal numbers are very slow in Embree, and here.
class FlushToZero {
public:
    FlushToZero() { _mm_setcsr(old_ | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON); }
    FlushToZero(const FlushToZero&) = delete;
    FlushToZero& operator=(const FlushToZero&) = delete;
    ~FlushToZero() { _mm_setcsr(old_); }

private:
    unsigned old_ = _mm_getcsr();
};

// Calls visit(indices, live) for each batch of [first, end). Spare lanes repeat the last index.
template <class Visit>
WIDE void for_each_batch(size_t first, size_t end, const Visit& visit) {
    for (size_t i = first; i < end; i += lane_count) {
        const Uint indices = lane_numbers() + static_cast<uint32_t>(i);
        visit(min(indices, Uint(static_cast<uint32_t>(end - 1))), indices < static_cast<uint32_t>(end));
    }
}

}  // namespace candela::lanes
