#include "io/image_file.h"

#include <algorithm>
#include <map>

#include "core/text.h"

namespace candela {
namespace {

template <class Encode>
Result<> save(const std::filesystem::path& path, uvec2 size, const Encode& encode) {
    return format_for(path, size)
        .and_then([&](ImageFormat format) { return guarded([&] { return encode(format); }, path.string()); })
        .and_then([&](const Encoded& file) { return write_file(path, file); });
}

}  // namespace

MipChain decode_texture(Bytes bytes) {
    const std::string_view text = as_text(bytes);
    if (text.starts_with("\x89PNG")) return decode_png(bytes);
    if (text.starts_with("\xFF\xD8")) return decode_jpeg(bytes);
    if (text.size() > 12 && text.starts_with("RIFF") && text.substr(8, 4) == "WEBP") return decode_webp(bytes);
    if (text.starts_with("\xABKTX 20")) return decode_ktx2(bytes);
    if (text.starts_with("BM")) return decode_bmp(bytes);
    if (is_tga(bytes)) return decode_tga(bytes);
    refuse_placeholder(bytes);
    fail("it is not a PNG, JPEG, WebP, KTX2, TGA or BMP image");
}

Result<Image<vec4>> load_radiance(const std::filesystem::path& path) {
    const auto load = [&] {
        const MappedFile file(path);
        const std::string_view text = as_text(file.bytes());
        if (text.starts_with("#?")) return decode_hdr(file.bytes());
        if (text.starts_with("\x76\x2f\x31\x01")) return decode_exr(file.bytes());
        const MipChain picture = decode_texture(file.bytes());
        Image<vec4> image(picture.size());
        std::ranges::transform(picture.level(0), image.pixels().begin(),
                               [](Rgba8 texel) { return vec4(linear_from_srgb(vec3(texel) / 255.0f), 1); });
        return image;
    };
    return guarded(load, path.string());
}

Result<ImageFormat> format_for(const std::filesystem::path& path, uvec2 size) {
    const auto choose = [&] {
        using enum ImageFormat;
        const std::map<std::string, ImageFormat> formats{{".png", png},   {".jpg", jpeg}, {".jpeg", jpeg},
                                                         {".webp", webp}, {".ppm", ppm},  {".exr", exr},
                                                         {".pfm", pfm}};
        const auto found = formats.find(lower_case(path.extension().string()));
        if (found == formats.end()) fail_usage("a picture's name must end in .png, .jpg, .webp, .ppm, .exr or .pfm");
        constexpr uint32_t webp_side = 16383;
        if (found->second == webp && std::max(size.x, size.y) > webp_side) {
            fail_usage("WebP holds at most {} pixels a side", webp_side);
        }
        return found->second;
    };
    return guarded(choose, path.string());
}

Result<> save_image(const std::filesystem::path& path, const Image<Rgba8>& image, bool alpha) {
    return save(path, image.size(), [&](ImageFormat format) {
        if (holds_radiance(format)) fail_usage("this format holds radiance, not sRGB");
        if (format == ImageFormat::png) return encode_png(image, alpha);
        if (format == ImageFormat::jpeg) return encode_jpeg(image);
        return format == ImageFormat::webp ? encode_webp(image) : encode_ppm(image);
    });
}

Result<> save_layers(const std::filesystem::path& path, std::span<const ExrLayer> layers, const std::string& note) {
    return save(path, layers[0].image->size(), [&](ImageFormat format) {
        if (format == ImageFormat::exr) return encode_exr(layers, note);
        if (format != ImageFormat::pfm || layers.size() > 1)
            fail_usage("this format can't hold these channels; use .exr");
        return encode_pfm(*layers[0].image, static_cast<int>(layers[0].names.size()));
    });
}

}  // namespace candela
