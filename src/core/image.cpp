#include "core/image.h"

#include <algorithm>
#include <array>

#include "core/error.h"
#include "core/limits.h"

namespace candela {

void check_image_size(size_t width, size_t height) {
    if (width == 0 || height == 0) fail("the image has no pixels");
    if (width > limits::image_side || height > limits::image_side || width * height > limits::image_pixels) {
        fail("{}x{} pixels is too large: the limit is {} a side and {} in all", width, height, limits::image_side,
             limits::image_pixels);
    }
}

float linear_from_srgb(float encoded) {
    return encoded <= 0.04045f ? encoded / 12.92f : std::pow((encoded + 0.055f) / 1.055f, 2.4f);
}

vec3 linear_from_srgb(const vec3& encoded) {
    return {linear_from_srgb(encoded.x), linear_from_srgb(encoded.y), linear_from_srgb(encoded.z)};
}

float srgb_from_linear(float linear) {
    return linear <= 0.0031308f ? linear * 12.92f : 1.055f * std::pow(linear, 1 / 2.4f) - 0.055f;
}

uint8_t srgb_byte(float linear) {
    constexpr int steps = 1 << 14;
    static const auto table = [] {
        std::array<uint8_t, steps + 1> codes{};
        for (int i = 0; i <= steps; ++i) {
            codes[i] = static_cast<uint8_t>(std::lround(255 * srgb_from_linear(static_cast<float>(i) / steps)));
        }
        return codes;
    }();
    return table[linear > 0 ? std::lrint(std::min(linear, 1.0f) * steps) : 0];
}

}  // namespace candela
