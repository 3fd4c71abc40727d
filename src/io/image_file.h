#pragma once

#include <filesystem>

#include "io/image/exr.h"

namespace candela {

// Decodes level 0 of an image, whose format is known by its content. It fails with the cause.
MipChain decode_texture(Bytes bytes);

// Linear radiance from an HDR or EXR file, or from an sRGB picture.
Result<Image<vec4>> load_radiance(const std::filesystem::path& path);

enum class ImageFormat : uint8_t { png, jpeg, webp, ppm, exr, pfm };

// By the file's extension. It fails where that format can't hold a picture of this size.
Result<ImageFormat> format_for(const std::filesystem::path& path, uvec2 size);

constexpr bool holds_radiance(ImageFormat format) { return format == ImageFormat::exr || format == ImageFormat::pfm; }
constexpr bool holds_alpha(ImageFormat format) {
    return format == ImageFormat::png || format == ImageFormat::webp || format == ImageFormat::exr;
}

// For the formats that hold sRGB. Alpha is straight.
Result<> save_image(const std::filesystem::path& path, const Image<Rgba8>& image, bool alpha);

// For the formats that hold radiance. Only an EXR file has several layers, or keeps their names and the note.
Result<> save_layers(const std::filesystem::path& path, std::span<const ExrLayer> layers, const std::string& note = {});

}  // namespace candela
