#include <memory>

#include <turbojpeg.h>

#include "io/image/codecs.h"

namespace candela {
namespace {

using Codec = std::unique_ptr<void, decltype(&tj3Destroy)>;

Codec make_codec(int kind) {
    Codec codec(tj3Init(kind), tj3Destroy);
    if (!codec) throw std::bad_alloc();
    return codec;
}

}  // namespace

MipChain decode_jpeg(Bytes bytes) {
    const Codec codec = make_codec(TJINIT_DECOMPRESS);
    const auto check = [&](int status) {
        if (status != 0 && tj3GetErrorCode(codec.get()) == TJERR_FATAL)
            fail("broken JPEG: {}", tj3GetErrorStr(codec.get()));
    };
    const auto get = [&](int parameter) { return std::max(0, tj3Get(codec.get(), parameter)); };
    tj3Set(codec.get(), TJPARAM_SCANLIMIT, 500);
    check(tj3DecompressHeader(codec.get(), bytes.data(), bytes.size()));
    MipChain chain(uvec2(get(TJPARAM_JPEGWIDTH), get(TJPARAM_JPEGHEIGHT)));
    const bool inks = get(TJPARAM_COLORSPACE) == TJCS_CMYK || get(TJPARAM_COLORSPACE) == TJCS_YCCK;
    const int status =
        tj3Decompress8(codec.get(), bytes.data(), bytes.size(), &chain.level(0)[0].r, 0, inks ? TJPF_CMYK : TJPF_RGBA);
    check(status);
    // The library only warns of a file that was cut short, and leaves the rest of the picture grey.
    if (status != 0 && std::string_view(tj3GetErrorStr(codec.get())).contains("Premature end")) {
        fail("broken JPEG: the file ends early");
    }
    if (inks) {
        // Adobe's files, the only ones in use, store each ink inverted.
        for (Rgba8& texel : chain.level(0)) texel = Rgba8(uvec3(texel) * uint32_t{texel.a} / 255u, 255);
    }
    return chain;
}

Encoded encode_jpeg(const Image<Rgba8>& image) {
    const Codec codec = make_codec(TJINIT_COMPRESS);
    tj3Set(codec.get(), TJPARAM_QUALITY, 93);
    tj3Set(codec.get(), TJPARAM_SUBSAMP, TJSAMP_444);
    tj3Set(codec.get(), TJPARAM_NOREALLOC, 1);
    const ivec2 size(image.size());
    Encoded file(tj3JPEGBufSize(size.x, size.y, TJSAMP_444));
    unsigned char* start = file.data();
    size_t length = file.size();
    if (tj3Compress8(codec.get(), &image[0, 0].r, size.x, 0, size.y, TJPF_RGBA, &start, &length) != 0) {
        fail("can't encode a JPEG: {}", tj3GetErrorStr(codec.get()));
    }
    file.resize(length);
    return file;
}

}  // namespace candela
