#pragma once

// Basis Universal's two codecs. Each stores an image as blocks of 4 by 4 texels.

#include <array>

#include "core/mip_chain.h"
#include "io/cursor.h"

namespace candela::ktx {

using Block = std::array<Rgba8, 16>;

inline uvec2 blocks_in(uvec2 size) { return (size + 3u) / 4u; }

// Calls write(texel of the image, texel of the block) for as much of the block as lies in the image.
template <class Write>
void put_block(MipChain& image, uvec2 place, const Block& block, const Write& write) {
    const uvec2 size = image.size();
    const uvec2 part = glm::min(size - 4u * place, 4u);
    Rgba8* corner = &image.level(0)[4 * (size_t{place.y} * size.x + place.x)];
    for (size_t y = 0; y < part.y; ++y) {
        for (size_t x = 0; x < part.x; ++x) write(corner[y * size.x + x], block[4 * y + x]);
    }
}

// As the Khronos Data Format Specification gives it. A block that is not valid is magenta.
Block decode_uastc(std::span<const unsigned char, 16> bytes, bool srgb);

// BasisLZ, as the KTX 2 specification gives it. `global` holds the codebooks for `images` images, and the first of
// those lies in `level`. A second slice goes into alpha.
void decode_etc1s(Cursor global, size_t images, const Cursor& level, MipChain& image);

}  // namespace candela::ktx
