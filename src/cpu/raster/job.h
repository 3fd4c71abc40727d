#pragma once

// What the rasteriser hands its kernel.

#include <array>
#include <memory>
#include <span>

#include "cpu/part.h"
#include "render/film.h"
#include "render/raster/records.h"

namespace candela {

namespace shading {

struct RasterFrame {
#include "render/raster/frame_fields.h"
    uint unused;  // In place of padding, since a frame is known by its digest.
};

}  // namespace shading

constexpr uint32_t tile_side = 64;
constexpr uint32_t tile_pixels = tile_side * tile_side;

inline uvec2 tiles_of(uvec2 size) { return (size + (tile_side - 1)) / tile_side; }

// A cluster that a view may see.
struct Listed {
    uint32_t cluster;
    float nearness;    // The most that it can have.
    glm::u16vec2 low;  // The first and last pixels that it may touch.
    glm::u16vec2 high;
};

// A tile, or a strip of one that has too many clusters for one thread.
struct Stint {
    uvec2 origin;
    uint32_t width;
    uint32_t clusters;  // Of the whole tile.
};

// One view's clusters: for each row of tiles, those that may touch it, from the nearest on.
struct Bins {
    shading::View view;
    uvec2 size;
    std::span<std::span<Listed>> rows;
    std::span<Stint> stints;  // From about the busiest on.
    uint64_t triangles;
};

// Radiance, premultiplied by the share of the pixel that each layer covers.
struct FilmLayers {
    vec4* lit;
    vec4* unlit;  // Only with frame_has_unlit.
};

// The same for every tile of a pass. Its images are rows of pixels, and one that a frame doesn't need is null.
struct RasterJob {
    shading::RasterFrame frame;
    const Part* parts;
    const Placement* placements;
    Bins solids;
    Bins layers;

    // The first sample lies at each pixel's centre.
    float* nearness;    // Of the solid surface, or 0. For a shadow, this is its map.
    uint32_t* numbers;  // Of its triangle, or `none`.
    uvec2* horizons;
    vec4* behind;  // What glass may refract: the radiance of the solid or the background, with its layer in w.
    FilmLayers first;

    // A later one is shaded only where the first can't stand for it.
    uint32_t* signatures;  // Of the instances that the first saw.
    float* slack;          // How far its nearness may be from the first's. Negative where neighbours' colours differ.
    float faint;           // A radiance whose differences can't be seen.
    std::span<const vec2> jitters;
    FilmLayers mean;

    FilmLayers shown;  // At the picture's size, as the rest are.
    vec4* glow;
    Rgba8* picture;
    float* depths;
    Sight* sights;
    uint32_t show;  // An Inspection.
};

// The see-through surfaces of one tile. A key is a nearness above a triangle's number.
struct Fragments {
    static constexpr size_t capacity = size_t{1} << 21;

    size_t count;  // It may pass the capacity, and those past it are lost.
    std::array<uint64_t, capacity> keys;
    std::array<uint16_t, capacity> pixels;
    std::array<uint64_t, capacity> sorted;  // By pixel, and then from the nearest back.
};

// A thread's room to work in.
struct alignas(64) Tile {
    std::array<float, tile_pixels> nearness;
    std::array<uint32_t, tile_pixels> numbers;
    std::array<vec4, tile_pixels> behind;
    std::array<std::array<vec4, tile_pixels>, 2> shaded;  // Lit, and unlit.
    std::array<std::array<vec4, tile_pixels>, 2> gained;  // By later samples, over the first.
    std::array<uint32_t, tile_pixels> chosen;
    std::array<uint32_t, tile_pixels> picked;  // Some of the chosen pixels.
    std::array<uint32_t, tile_pixels + 1> layer_starts;

    uvec2 origin;
    uvec2 size;  // Of its part of the image.
    std::unique_ptr<Fragments> fragments;
    std::vector<uint32_t> lamps;
    bool saw_something = false;
    bool overflowed = false;
};

// A texel's place in an image, and its weight.
struct Tap {
    uint32_t index;
    float weight;
};

struct RasterKernel {
    using Pass = void (*)(const RasterJob& job, Tile& tile);

    Pass draw_shadows;
    Pass find_surfaces;
    Pass find_horizons;
    Pass shade_behind;  // Only with `behind`. Without, the next does its work.
    Pass finish_first;
    Pass find_contrast;
    Pass add_samples;
    Pass look;  // Fills in whichever of `depths`, `sights` and `picture` there are.
    Pass enlarge;
    Pass develop;
    void (*glow)(const RasterJob& job, uint32_t level, bool upward, uint32_t row);

    // Each texel of `row` becomes the sum of the taps, moved along by its own place. The row's length is a multiple
    // of 16.
    void (*convolve)(std::span<const Tap> taps, const vec4* image, std::span<vec4> row);
};

}  // namespace candela

// kernel/kernel.cpp, for each instruction set.
extern "C" {
const candela::RasterKernel* candela_raster_kernel_sse2();
const candela::RasterKernel* candela_raster_kernel_avx2();
const candela::RasterKernel* candela_raster_kernel_avx512();
}
