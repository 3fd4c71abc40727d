#include <memory>

#include <webp/decode.h>
#include <webp/encode.h>

#include "io/image/codecs.h"

namespace candela {

MipChain decode_webp(Bytes bytes) {
    ivec2 size(0);
    if (WebPGetInfo(bytes.data(), bytes.size(), &size.x, &size.y) == 0) fail("broken WebP: its header can't be read");
    MipChain chain(size);
    const std::span<Rgba8> texels = chain.level(0);
    if (WebPDecodeRGBAInto(bytes.data(), bytes.size(), &texels[0].r, texels.size_bytes(), size.x * 4) == nullptr) {
        fail("broken WebP: its pixels can't be read");
    }
    return chain;
}

Encoded encode_webp(const Image<Rgba8>& image) {
    const ivec2 size(image.size());
    uint8_t* start = nullptr;
    const size_t length = WebPEncodeRGBA(&image[0, 0].r, size.x, size.y, size.x * 4, 93, &start);
    const std::unique_ptr<uint8_t, decltype(&WebPFree)> owner(start, WebPFree);
    if (length == 0) fail("can't encode a WebP");
    return {start, start + length};
}

}  // namespace candela
