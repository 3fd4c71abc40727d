// The KTX 2 container. Only its largest level is read, since the others are made as they are for any image.

#include <zlib.h>
#include <zstd.h>

#include "core/huge_array.h"
#include "core/parallel.h"
#include "io/image/codecs.h"
#include "io/image/ktx/blocks.h"

namespace candela {
namespace {

enum class Scheme : uint8_t { none, basis_lz, zstandard, zlib };

struct KtxHeader {
    uint32_t format;  // Vulkan's number, or 0 for Basis Universal.
    uint32_t type_size;
    uvec3 size;
    uint32_t layers;
    uint32_t faces;
    uint32_t levels;
    uint32_t scheme;
    uvec2 description;  // These two are each an offset and a length.
    uvec2 pairs;
};

// The start of the data format descriptor, and of its first sample.
struct Description {
    std::array<uint8_t, 12> sizes;
    uint8_t model;
    uint8_t primaries;
    uint8_t transfer;
    std::array<uint8_t, 16> between;
    uint8_t first_channel;
};

constexpr uint8_t etc1s_model = 163;
constexpr uint8_t uastc_model = 166;
constexpr uint8_t srgb_transfer = 2;

// Of the formats with a byte for each channel, in RGBA's order. 0 for the others.
size_t plain_channels(uint32_t format) {
    constexpr std::array<uvec2, 4> linear_and_srgb{{{9, 15}, {16, 22}, {23, 29}, {37, 43}}};
    const auto* found =
        std::ranges::find_if(linear_and_srgb, [&](uvec2 pair) { return pair.x == format || pair.y == format; });
    return found == linear_and_srgb.end() ? 0 : found - linear_and_srgb.begin() + 1;
}

// It gives `size` bytes, which may lie in `room`.
Bytes inflated(Cursor level, Scheme scheme, size_t size, HugeArray<unsigned char>& room) {
    if (scheme == Scheme::none) return level.take(size);
    room = HugeArray<unsigned char>(size);
    const Bytes packed = level.rest();
    uLongf made = size;
    if (scheme == Scheme::zstandard) {
        made = ZSTD_decompress(&room[0], size, packed.data(), packed.size());
    } else if (scheme != Scheme::zlib || uncompress(&room[0], &made, packed.data(), packed.size()) != Z_OK) {
        made = 0;
    }
    if (made != size) fail("broken KTX2: its compressed data does not give the {} bytes of its image", size);
    return {&room[0], size};
}

// Two channels may be stored as a grey and an alpha.
void move_alpha_to_green(MipChain& image) {
    for (Rgba8& texel : image.level(0)) texel = {texel.r, texel.a, 0, 255};
}

}  // namespace

MipChain decode_ktx2(Bytes bytes) {
    const Cursor file(bytes, "KTX2");
    Cursor cursor = file;
    cursor.take(12);
    const auto header = cursor.take<KtxHeader>();
    const auto [global_offset, global_length, level_offset, level_length] = cursor.take<std::array<uint64_t, 4>>();
    const Cursor level = file.part(level_offset, level_length);
    Cursor descriptor = file.part(header.description.x, header.description.y);
    const auto description = descriptor.take<Description>();
    if (header.size.z > 1 || header.layers > 1 || header.faces > 1) fail("this KTX2 is a volume, an array or a cube");
    if (header.scheme > static_cast<uint32_t>(Scheme::zlib))
        fail("this KTX2 has supercompression scheme {}, which Candela can't read", header.scheme);
    const auto scheme = static_cast<Scheme>(header.scheme);

    MipChain image({header.size.x, std::max(header.size.y, 1u)});
    HugeArray<unsigned char> room;
    if (description.model == etc1s_model && scheme == Scheme::basis_lz) {
        ktx::decode_etc1s(file.part(global_offset, global_length), std::max(header.levels, 1u), level, image);
        constexpr uint8_t all_green = 4;
        if (descriptor.rest().size() >= 16 && (descriptor.rest()[15] & 15) == all_green) move_alpha_to_green(image);
    } else if (description.model == uastc_model) {
        const uvec2 blocks = ktx::blocks_in(image.size());
        const Bytes data = inflated(level, scheme, size_t{16} * blocks.x * blocks.y, room);
        parallel_runs(data.size() / 16, 4096, [&](size_t first, size_t end) {
            for (size_t i = first; i < end; ++i) {
                const ktx::Block block =
                    ktx::decode_uastc(data.subspan(16 * i).first<16>(), description.transfer == srgb_transfer);
                ktx::put_block(image, uvec2(i % blocks.x, i / blocks.x), block,
                               [](Rgba8& texel, Rgba8 colour) { texel = colour; });
            }
        });
        constexpr uint8_t grey_and_green = 5;
        if ((description.first_channel & 15) == grey_and_green) move_alpha_to_green(image);
    } else if (const size_t channels = plain_channels(header.format); channels > 0) {
        const unsigned char* next = inflated(level, scheme, image.level(0).size() * channels, room).data();
        for (Rgba8& texel : image.level(0)) {
            texel = {0, 0, 0, 255};
            for (size_t i = 0; i < channels; ++i) texel[static_cast<int>(i)] = *next++;
        }
    } else {
        fail("this KTX2 holds Vulkan format {} in colour model {}; save it as ETC1S, UASTC or 8-bit RGBA",
             header.format, description.model);
    }
    return image;
}

}  // namespace candela
