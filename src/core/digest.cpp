#include "core/digest.h"

#include <array>

#include <xxhash.h>

#include "core/formatted.h"

namespace candela {

Digest& Digest::add_bytes(std::span<const std::byte> bytes) {
    const XXH128_hash_t own = XXH3_128bits(bytes.data(), bytes.size());
    const std::array both{low, high, own.low64, own.high64};
    const XXH128_hash_t joined = XXH3_128bits(both.data(), sizeof(both));
    return *this = {joined.low64, joined.high64};
}

std::string Digest::text() const { return formatted("{:016x}{:016x}", high, low); }

}  // namespace candela
