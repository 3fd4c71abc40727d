#pragma once

#include <span>
#include <vector>

#include "core/math.h"

namespace candela {

using Rgba8 = glm::vec<4, uint8_t>;

// Rows of pixels from the top down.
template <class Pixel>
class Image {
public:
    Image() = default;
    explicit Image(uvec2 size, Pixel fill = Pixel{}) : size_(size), pixels_(size_t{size.x} * size.y, fill) {}

    [[nodiscard]] uvec2 size() const { return size_; }
    [[nodiscard]] uint32_t width() const { return size_.x; }
    [[nodiscard]] uint32_t height() const { return size_.y; }
    [[nodiscard]] bool empty() const { return pixels_.empty(); }

    Pixel& operator[](size_t x, size_t y) { return pixels_[y * size_.x + x]; }
    const Pixel& operator[](size_t x, size_t y) const { return pixels_[y * size_.x + x]; }
    [[nodiscard]] std::span<Pixel> pixels() & { return pixels_; }
    [[nodiscard]] std::span<const Pixel> pixels() const& { return pixels_; }
    void pixels() const&& = delete;

    bool operator==(const Image&) const = default;

private:
    uvec2 size_{0};
    std::vector<Pixel> pixels_;
};

// Refuses a size past the limits on images.
void check_image_size(size_t width, size_t height);

float linear_from_srgb(float encoded);
vec3 linear_from_srgb(const vec3& encoded);
float srgb_from_linear(float linear);

// Rounds to the nearest 8-bit sRGB code, by table.
uint8_t srgb_byte(float linear);

}  // namespace candela
