#include "io/image/ktx/blocks.h"
#include "io/image/ktx/huffman.h"

namespace candela::ktx {
namespace {

// A block is one of each: four colours, and two bits for each texel that choose among them.
using Palette = std::array<Rgba8, 4>;
using Selector = uint32_t;

std::vector<Palette> read_palettes(Bytes bytes, size_t count) {
    constexpr std::array<ivec2, 8> etc1_steps{
        {{2, 8}, {5, 17}, {9, 29}, {13, 42}, {18, 60}, {24, 80}, {33, 106}, {47, 183}}};
    Bits bits(bytes);
    const std::array colour_changes{Huffman::read(bits), Huffman::read(bits), Huffman::read(bits)};
    const Huffman spread_changes = Huffman::read(bits);
    const bool grey = bits.take(1) != 0;

    std::vector<Palette> palettes(count);
    uint32_t spread = 0;
    uvec3 colour(16);
    for (Palette& palette : palettes) {
        spread = (spread + spread_changes.take(bits)) % 8;
        for (int i = 0; i < (grey ? 1 : 3); ++i)
            colour[i] = (colour[i] + colour_changes[(colour[i] + 2) / 12].take(bits)) % 32;
        if (grey) colour = uvec3(colour.r);
        const ivec2 step = etc1_steps[spread];
        std::ranges::transform(std::array{-step.y, -step.x, step.x, step.y}, palette.begin(), [&](int change) {
            return Rgba8(glm::clamp(glm::ivec3(colour << 3u | colour >> 2u) + change, 0, 255), 255);
        });
    }
    if (bits.overran()) fail("broken KTX2: its codebook of colours ends early");
    return palettes;
}

std::vector<Selector> read_selectors(Bytes bytes, size_t count) {
    Bits bits(bytes);
    if (bits.take(2) != 0) fail("this KTX2 uses a shared codebook, which the format no longer has");
    const std::optional<Huffman> changes = bits.take(1) == 0 ? std::optional(Huffman::read(bits)) : std::nullopt;
    std::vector<Selector> selectors(count);
    for (size_t i = 0; i < count; ++i) {
        selectors[i] = changes && i > 0 ? selectors[i - 1] : bits.take(32);
        for (int row = 0; changes && i > 0 && row < 4; ++row) selectors[i] ^= (changes->take(bits) & 255) << 8 * row;
    }
    if (bits.overran()) fail("broken KTX2: its codebook of selectors ends early");
    return selectors;
}

struct SliceCodes {
    Huffman sources;
    Huffman palette_changes;
    Huffman selectors;
    Huffman selector_runs;
    uint32_t recent_selectors;
};

// Gives the palette and the selector of each block of a slice in turn, row by row.
class SliceReader {
public:
    SliceReader(Bytes bytes, const SliceCodes& codes, uint32_t width, uvec2 book_sizes)
        : bits_(bytes),
          codes_(codes),
          book_sizes_(book_sizes),
          sources_(divide_up(width, 2u)),
          above_(width),
          recent_(codes.recent_selectors),
          next_recent_(recent_.size() / 2) {}

    uvec2 take(uvec2 place) {
        const uvec2 entries{take_palette(place), take_selector()};
        if (entries.x >= book_sizes_.x || entries.y >= book_sizes_.y) fail("broken KTX2: a block is in no codebook");
        if (bits_.overran()) fail("broken KTX2: its blocks end early");
        return entries;
    }

private:
    // In pieces of `bits`, each followed by a bit that says whether there is another.
    uint32_t take_number(uint32_t bits) {
        uint32_t number = 0;
        for (uint32_t shift = 0; shift < 32; shift += bits) {
            number |= bits_.take(bits) << shift;
            if (bits_.take(1) == 0) break;
        }
        return number;
    }

    // One symbol says where each of 2 by 2 blocks has its palette from. One more stands for a run of the last.
    uint32_t take_sources() {
        constexpr uint32_t run = 256;
        if (source_run_ == 0) {
            const uint32_t symbol = codes_.sources.take(bits_);
            source_run_ = symbol == run ? take_number(4) + 3 : 1;
            if (symbol != run) last_sources_ = symbol;
        }
        --source_run_;
        return last_sources_;
    }

    uint32_t take_palette(uvec2 place) {
        enum Source : uint8_t { left, above, above_left, change };
        if (place % 2u == uvec2(0)) sources_[place.x / 2] = take_sources();
        const uint32_t source = sources_[place.x / 2] >> (4 * (place.y % 2) + 2 * (place.x % 2)) & 3;
        if (source == above) palette_ = above_[place.x];
        if (source == above_left) palette_ = above_left_;
        if (source == change) palette_ = (palette_ + codes_.palette_changes.take(bits_)) % book_sizes_.x;
        above_left_ = std::exchange(above_[place.x], palette_);
        return palette_;
    }

    // Symbols past the codebook are places in a list of recent selectors, and the last is a run of its first.
    uint32_t take_selector() {
        constexpr uint32_t long_run = 63;
        uint32_t symbol = selector_run_ > 0 ? book_sizes_.y : codes_.selectors.take(bits_);
        if (symbol == book_sizes_.y + recent_.size()) {
            const uint32_t run = codes_.selector_runs.take(bits_);
            selector_run_ = (run == long_run ? take_number(7) : run) + 3;
            symbol = book_sizes_.y;
        }
        if (selector_run_ > 0) --selector_run_;

        if (symbol < book_sizes_.y) {
            if (recent_.empty()) return symbol;
            recent_[next_recent_] = symbol;
            if (++next_recent_ == recent_.size()) next_recent_ /= 2;
            return symbol;
        }
        const size_t place = symbol - book_sizes_.y;
        if (place >= recent_.size()) return book_sizes_.y;
        std::swap(recent_[place], recent_[place / 2]);
        return recent_[place / 2];
    }

    Bits bits_;
    const SliceCodes& codes_;
    uvec2 book_sizes_;
    std::vector<uint32_t> sources_;
    std::vector<uint32_t> above_;
    std::vector<uint32_t> recent_;
    size_t next_recent_;
    uint32_t palette_ = 0;
    uint32_t above_left_ = 0;
    uint32_t last_sources_ = 0;
    uint32_t source_run_ = 0;
    uint32_t selector_run_ = 0;
};

}  // namespace

void decode_etc1s(Cursor global, size_t images, const Cursor& level, MipChain& image) {
    const uvec2 book_sizes = global.take<glm::u16vec2>();
    const auto lengths = global.take<uvec4>();  // Of the palettes, the selectors, the codes, and what may follow.
    global.take<uint32_t>();                    // Only a video's later frames have flags.
    const auto slices = global.take<std::array<uvec2, 2>>();  // Each an offset and a length.
    global.take(20 * (images - 1));
    if (book_sizes.x == 0 || book_sizes.y == 0) fail("broken KTX2: a codebook is empty");

    const std::vector<Palette> palettes = read_palettes(global.take(lengths.x), book_sizes.x);
    const std::vector<Selector> selectors = read_selectors(global.take(lengths.y), book_sizes.y);
    Bits bits(global.take(lengths.z));
    const SliceCodes codes{Huffman::read(bits), Huffman::read(bits), Huffman::read(bits), Huffman::read(bits),
                           bits.take(13)};

    const uvec2 blocks = blocks_in(image.size());
    const auto decode = [&](uvec2 slice, const auto& write) {
        SliceReader reader(level.part(slice.x, slice.y).rest(), codes, blocks.x, book_sizes);
        for (uvec2 place(0); place.y < blocks.y; ++place.y) {
            for (place.x = 0; place.x < blocks.x; ++place.x) {
                const uvec2 entries = reader.take(place);
                Block block;
                for (size_t i = 0; i < block.size(); ++i)
                    block[i] = palettes[entries.x][selectors[entries.y] >> 2 * i & 3];
                put_block(image, place, block, write);
            }
        }
    };
    decode(slices[0], [](Rgba8& texel, Rgba8 colour) { texel = colour; });
    if (slices[1].y > 0) decode(slices[1], [](Rgba8& texel, Rgba8 grey) { texel.a = grey.g; });
}

}  // namespace candela::ktx
