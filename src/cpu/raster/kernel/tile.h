#pragma once

// A tile's pixels, by their numbers within it: row after row of `tile_side`.

#include "cpu/raster/kernel/text.h"

namespace candela::lanes {

WIDE Vec2 pixel_of(const Tile& tile, Uint own) {
    return {Float((own & (tile_side - 1)) + tile.origin.x),
            Float((own >> std::countr_zero(tile_side)) + tile.origin.y)};
}

// Its place in an image that is `width` wide.
WIDE size_t index_of(const Tile& tile, uint32_t own, uint32_t width) {
    return size_t{tile.origin.y + own / tile_side} * width + tile.origin.x + own % tile_side;
}

template <class Pixel>
void load_tile(const Tile& tile, const Pixel* image, uint32_t width, std::array<Pixel, tile_pixels>& own) {
    for (uint32_t y = 0; y < tile.size.y; ++y)
        std::copy_n(image + index_of(tile, y * tile_side, width), tile.size.x, &own[y * tile_side]);
}

template <class Pixel>
void store_tile(const Tile& tile, const std::array<Pixel, tile_pixels>& own, Pixel* image, uint32_t width) {
    for (uint32_t y = 0; y < tile.size.y; ++y)
        std::copy_n(&own[y * tile_side], tile.size.x, image + index_of(tile, y * tile_side, width));
}

// Lists those for which wanted(own) holds. They come in strips four wide, so that a batch's lie close together.
template <class Wanted>
std::span<const uint32_t> choose_pixels(Tile& tile, const Wanted& wanted) {
    size_t count = 0;
    for (uint32_t left = 0; left < tile.size.x; left += 4) {
        const uint32_t width = std::min(tile.size.x - left, 4u);
        for (uint32_t first = left; first < tile.size.y * tile_side; first += tile_side) {
            for (uint32_t own = first; own < first + width; ++own) {
                tile.chosen[count] = own;
                count += wanted(own) ? 1 : 0;
            }
        }
    }
    return {tile.chosen.data(), count};
}

// Calls visit(own, live) for batches of those among `pixels` for which wanted(own) holds.
template <class Wanted, class Visit>
void for_each_picked(Tile& tile, std::span<const uint32_t> pixels, const Wanted& wanted, const Visit& visit) {
    size_t count = 0;
    for (const uint32_t own : pixels) {
        tile.picked[count] = own;
        count += wanted(own) ? 1 : 0;
    }
    for_each_batch(0, count, [&](Uint places, Mask live) { visit(gather<Uint>(tile.picked.data(), places), live); });
}

WIDE void scatter(std::array<vec4, tile_pixels>& image, Uint own, const Vec4& values) {
    const std::array<uint32_t, lane_count> places = own.array();
    const std::array<vec4, lane_count> each = unzip<vec4>(values);
    for (size_t lane = 0; lane < lane_count; ++lane) image[places[lane]] = each[lane];
}

// Fills a box of an image that is `width` wide with value(pixels), which has the same words as a Pixel.
template <class Pixel, class Value>
void paint_box(uvec2 origin, uvec2 size, Pixel* image, uint32_t width, const Value& value) {
    for (uint32_t y = origin.y; y < origin.y + size.y; ++y) {
        Pixel* next = image + size_t{y} * width + origin.x;
        for_each_batch(origin.x, origin.x + size.x, [&](Uint x, Mask live) {
            const auto wide = value(Vec2(Float(x), static_cast<float>(y)));
            std::array<Pixel, lane_count> each;
            if constexpr (sizeof(Pixel) == sizeof(uvec2)) {
                for (size_t lane = 0; lane < lane_count; ++lane)
                    each[lane] = {wide.x.array()[lane], wide.y.array()[lane]};
            } else if constexpr (sizeof(Pixel) == sizeof(vec4)) {
                each = unzip<Pixel>(wide);
            } else {
                each = std::bit_cast<decltype(each)>(wide);
            }
            next = some(!live) ? std::copy_n(each.begin(), std::popcount(live.bits()), next)
                               : std::ranges::copy(each, next).out;
        });
    }
}

}  // namespace candela::lanes
