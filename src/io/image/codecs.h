#pragma once

// One decoder and one encoder for each image format. They fail with the cause.
// No decoder heeds a file's colour space or orientation: glTF says to ignore them.

#include <vector>

#include "core/mip_chain.h"
#include "io/file.h"

namespace candela {

using Encoded = std::vector<unsigned char>;

// These fill level 0 only.
MipChain decode_png(Bytes bytes);
MipChain decode_jpeg(Bytes bytes);
MipChain decode_webp(Bytes bytes);
MipChain decode_ktx2(Bytes bytes);
MipChain decode_bmp(Bytes bytes);
MipChain decode_tga(Bytes bytes);

// A TGA file has no signature, so this goes by whether its header makes sense.
bool is_tga(Bytes bytes);

Image<vec4> decode_hdr(Bytes bytes);
Image<vec4> decode_exr(Bytes bytes);

Encoded encode_png(const Image<Rgba8>& image, bool alpha);
Encoded encode_jpeg(const Image<Rgba8>& image);
Encoded encode_webp(const Image<Rgba8>& image);
Encoded encode_ppm(const Image<Rgba8>& image);

// Of one channel, in x, or else of three.
Encoded encode_pfm(const Image<vec4>& image, int channels);

}  // namespace candela
