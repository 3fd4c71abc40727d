

#include "io/image/codecs.h"

namespace candela {

Encoded encode_ppm(const Image<Rgba8>& image) {
    Encoded file(std::from_range, formatted("P6\n{} {}\n255\n", image.width(), image.height()));
    file.reserve(file.size() + 3 * image.pixels().size());
    for (const Rgba8& pixel : image.pixels()) file.insert(file.end(), {pixel.r, pixel.g, pixel.b});
    return file;
}

Encoded encode_pfm(const Image<vec4>& image, int channels) {
    Encoded file(std::from_range,
                 formatted("P{}\n{} {}\n-1.0\n", channels == 1 ? 'f' : 'F', image.width(), image.height()));
    const size_t pixel_bytes = sizeof(float) * (channels == 1 ? 1 : 3);
    file.reserve(file.size() + image.pixels().size() * pixel_bytes);
    for (size_t y = image.height(); y-- > 0;) {
        for (size_t x = 0; x < image.width(); ++x) {
            file.append_range(Bytes(reinterpret_cast<const unsigned char*>(&image[x, y]), pixel_bytes));
        }
    }
    return file;
}

}  // namespace candela
