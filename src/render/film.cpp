#include "render/film.h"

#include <algorithm>

#include "core/parallel.h"
#include "core/profile.h"

namespace candela {
namespace {

template <class Pixel, class Combine>
Image<Pixel> combine_layers(const Film& film, const Combine& combine) {
    Image<Pixel> image(film.lit.size());
    parallel_runs(image.pixels().size(), 16384, [&](size_t first, size_t end) {
        for (size_t i = first; i < end; ++i) {
            image.pixels()[i] = combine(film.lit.pixels()[i], film.unlit.empty() ? vec4(0) : film.unlit.pixels()[i]);
        }
    });
    return image;
}

}  // namespace

Film depth_film(const Image<vec4>& depths, double scale) {
    Film film{.depth = Image<float>(depths.size())};
    std::ranges::transform(depths.pixels(), film.depth.pixels().begin(),
                           [&](const vec4& pixel) { return static_cast<float>(pixel.x / scale); });
    return film;
}

Image<Rgba8> develop(const Film& film, const shading::Display& display) {
    const Zone zone("develop");
    return combine_layers<Rgba8>(film, [&](const vec4& lit, const vec4& unlit) {
        const vec4 pixel = shading::develop_pixel(display, lit, unlit);
        return Rgba8(srgb_byte(pixel.x), srgb_byte(pixel.y), srgb_byte(pixel.z), pixel.w * 255 + 0.5f);
    });
}

Image<vec4> total_radiance(const Film& film, const vec4& background) {
    return combine_layers<vec4>(film, [&](const vec4& lit, const vec4& unlit) {
        return lit + unlit + background * shading::saturate(1 - lit.w - unlit.w);
    });
}

}  // namespace candela
