// BMP and TGA, through SDL_image.

#include <memory>

#include <SDL_image.h>

#include "io/cursor.h"
#include "io/image/codecs.h"

namespace candela {
namespace {

// The library goes on past the end of a TGA file, so this notes a read that falls short.
struct WatchedStream {
    static size_t read(SDL_RWops* stream, void* into, size_t size, size_t count) {
        auto& self = *static_cast<WatchedStream*>(stream->hidden.unknown.data1);
        if (size * count <= self.bytes.size() - self.place) {
            std::memcpy(into, self.bytes.data() + self.place, size * count);
            self.place += size * count;
            return count;
        }
        self.ended_early = true;
        std::memset(into, 0xff, size * count);
        return 0;
    }

    static Sint64 seek(SDL_RWops* stream, Sint64 offset, int from) {
        auto& self = *static_cast<WatchedStream*>(stream->hidden.unknown.data1);
        const size_t start = from == RW_SEEK_SET ? 0 : from == RW_SEEK_CUR ? self.place : self.bytes.size();
        self.place = std::clamp<Sint64>(static_cast<Sint64>(start) + offset, 0, std::ssize(self.bytes));
        return static_cast<Sint64>(self.place);
    }

    Bytes bytes;
    size_t place = 0;
    bool ended_early = false;
};

using Surface = std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)>;

Surface load_with(SDL_Surface* (*load)(SDL_RWops*), Bytes bytes, std::string_view format) {
    WatchedStream watched{bytes};
    SDL_RWops stream{.size = [](SDL_RWops*) { return Sint64{-1}; },
                     .seek = WatchedStream::seek,
                     .read = WatchedStream::read,
                     .close = [](SDL_RWops*) { return 0; }};
    stream.hidden.unknown.data1 = &watched;
    Surface stored(load(&stream), SDL_FreeSurface);
    if (watched.ended_early) fail("broken {}: the file ends early", format);
    if (!stored) fail("broken {}: {}", format, SDL_GetError());
    return stored;
}

template <class Stored, class Convert>
MipChain copy_pixels(const SDL_Surface& surface, const Convert& convert) {
    MipChain chain(uvec2(surface.w, surface.h));
    for (size_t y = 0; y < chain.size().y; ++y) {
        const auto* row = reinterpret_cast<const Stored*>(static_cast<const char*>(surface.pixels) + y * surface.pitch);
        std::transform(row, row + surface.w, &chain.level(0)[y * surface.w], convert);
    }
    return chain;
}

MipChain decode_with(SDL_Surface* (*load)(SDL_RWops*), Bytes bytes, std::string_view format) {
    const Surface rgba(SDL_ConvertSurfaceFormat(load_with(load, bytes, format).get(), SDL_PIXELFORMAT_RGBA32, 0),
                       SDL_FreeSurface);
    if (!rgba) fail("broken {}: {}", format, SDL_GetError());
    return copy_pixels<Rgba8>(*rgba, std::identity());
}

// The library refuses it, but copies the same two bytes a pixel if the header calls them a colour.
MipChain decode_grey_and_alpha(Bytes bytes) {
    std::vector<unsigned char> as_colour(std::from_range, bytes);
    --as_colour[2];
    return copy_pixels<glm::u8vec2>(*load_with(IMG_LoadTGA_RW, as_colour, "TGA"),
                                    [](glm::u8vec2 pixel) { return Rgba8(glm::u8vec3(pixel.x), pixel.y); });
}

}  // namespace

MipChain decode_bmp(Bytes bytes) {
    Cursor cursor(bytes, "BMP");
    cursor.take(14);
    const bool oldest = cursor.take<uint32_t>() == 12;
    const auto side = [&] { return std::abs(oldest ? int64_t{cursor.take<uint16_t>()} : cursor.take<int32_t>()); };
    const size_t width = side();
    const size_t height = side();
    check_image_size(width, height);
    // Two bytes hold a run of at most 255 pixels.
    cursor.take(width * height / 128 > 1 << 16 ? width * height / 128 : 0);
    return decode_with(IMG_LoadBMP_RW, bytes, "BMP");
}

bool is_tga(Bytes bytes) {
    if (bytes.size() < 18) return false;
    const int kind = bytes[2] & ~8;  // The rest says that it has runs.
    const int bits = bytes[16];
    return bytes[1] <= 1 && kind >= 1 && kind <= 3 &&
           (bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32);
}

MipChain decode_tga(Bytes bytes) {
    Cursor cursor(bytes, "TGA");
    cursor.take(12);
    const auto size = cursor.take<glm::u16vec2>();
    check_image_size(size.x, size.y);
    // Two bytes hold a run of at most 128 pixels.
    cursor.take(size_t{size.x} * size.y / 64);
    if (is_tga(bytes) && (bytes[2] & ~8) == 3 && bytes[16] == 16) return decode_grey_and_alpha(bytes);
    return decode_with(IMG_LoadTGA_RW, bytes, "TGA");
}

}  // namespace candela
