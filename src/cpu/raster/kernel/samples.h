#pragma once

// A pixel's samples. The first is always shaded. A later one is drawn too, but is shaded only where it meets something
// else, or where the first differs from its neighbours.

#include "cpu/raster/kernel/shade.h"

namespace candela::lanes {

inline std::span<const uint32_t> all_pixels(Tile& tile) {
    return choose_pixels(tile, [](uint32_t /*own*/) { return true; });
}

inline size_t layer_count() { return frame_has(shading::frame_has_unlit) ? 2 : 1; }
inline vec4* layer_of(const FilmLayers& film, size_t layer) { return layer == 0 ? film.lit : film.unlit; }

inline void find_surfaces(const RasterJob& job, Tile& tile) {
    draw_solids(job, tile);
    for (uint32_t own = 0; own < tile_pixels; ++own)
        tile.nearness[own] = tile.numbers[own] != none ? tile.nearness[own] : 0;
    store_tile(tile, tile.nearness, job.nearness, frame.size.x);
    store_tile(tile, tile.numbers, job.numbers, frame.size.x);
}

inline void load_surfaces(const RasterJob& job, Tile& tile) {
    const float least = least_nearness(job.solids.view);
    clear_tile(tile, least);
    load_tile(tile, job.nearness, frame.size.x, tile.nearness);
    load_tile(tile, job.numbers, frame.size.x, tile.numbers);
    for (float& nearness : tile.nearness) nearness = std::max(nearness, least);
}

inline uint32_t signature_at(const Tile& tile, uint32_t own, bool has_layers) {
    const auto mark = [](uint32_t number) {
        return shading::hash(frame.cluster_owners[number / cluster_triangles] + 1);
    };
    uint32_t sum = tile.numbers[own] != none ? mark(tile.numbers[own]) : 0;
    if (has_layers) {
        for (const uint64_t key : layers_at(tile, own)) sum += mark(static_cast<uint32_t>(key));
    }
    return sum;
}

inline void shade_behind(const RasterJob& job, Tile& tile) {
    load_surfaces(job, tile);
    shade_solids(job, tile, all_pixels(tile));
    store_tile(tile, tile.behind, job.behind, frame.size.x);
}

inline void finish_first(const RasterJob& job, Tile& tile) {
    load_surfaces(job, tile);
    const std::span<const uint32_t> pixels = all_pixels(tile);
    if (job.behind != nullptr) {
        load_tile(tile, job.behind, frame.size.x, tile.behind);
    } else {
        shade_solids(job, tile, pixels);
    }
    const bool has_layers = draw_layers(job, tile);
    blend_layers(job, tile, pixels, has_layers);
    for (size_t i = 0; i < layer_count(); ++i) store_tile(tile, tile.shaded[i], layer_of(job.first, i), frame.size.x);
    if (job.signatures == nullptr) return;
    for (const uint32_t own : pixels)
        job.signatures[index_of(tile, own, frame.size.x)] = signature_at(tile, own, has_layers);
}

// An even slope of colour needs no more samples, so this goes by the second difference.
inline void find_contrast(const RasterJob& job, Tile& tile) {
    constexpr float noticed = 0.08f;  // As a share of the pixel's own.
    paint_box(tile.origin, tile.size, job.slack, frame.size.x, [&](const Vec2& pixel) {
        const auto colour_at = [&](Uint index) {
            const Vec4 lit = gather<Vec4>(job.first.lit, index);
            return layer_count() > 1 ? lit + gather<Vec4>(job.first.unlit, index) / frame.display.exposure : lit;
        };
        const Uint index = index_in(pixel, frame.size);
        const Vec4 colour = colour_at(index);
        const Float nearness = nearness_of(index);
        Mask stands_out = false;
        Float slack = 1e-4f * nearness;
        for (const Vec2& axis : {Vec2(1.0f, 0.0f), Vec2(0.0f, 1.0f)}) {
            const Uint before = index_in(within(pixel - axis, frame.size), frame.size);
            const Uint after = index_in(within(pixel + axis, frame.size), frame.size);
            const Vec4 bend = abs(colour_at(before) + colour_at(after) - colour * 2.0f);
            stands_out = stands_out || largest(xyz(bend)) > noticed * (largest(xyz(colour)) + job.faint) ||
                         bend.w > noticed * colour.w;
            slack += 1.25f * max(abs(nearness_of(before) - nearness), abs(nearness_of(after) - nearness));
        }
        return select(stands_out, -1.0f, slack);
    });
}

// The frame's sample_number is how many the mean has so far.
inline void add_samples(const RasterJob& job, Tile& tile) {
    const uint32_t width = frame.size.x;
    const auto done = static_cast<float>(frame.sample_number);
    const auto is_reached = [&](const Bins& bins) {
        return std::ranges::any_of(row_of(bins, tile), [&](const Listed& listed) { return touches(listed, tile); });
    };
    const bool is_bare = !is_reached(job.solids) && !is_reached(job.layers);
    for (size_t i = 0; i < layer_count(); ++i) tile.gained[i].fill(vec4(0));
    std::span<const uint32_t> pixels;
    for (const vec2& jitter : job.jitters) {
        frame.jitter = jitter;
        // Where nothing is, each sample takes the same pixels.
        const bool draws = !is_bare || &jitter == job.jitters.data();
        if (draws) draw_solids(job, tile);
        const bool has_layers = draws && draw_layers(job, tile);
        const bool may_differ = frame_has(shading::frame_has_layers);
        const auto is_new = [&](uint32_t own) {
            const size_t index = index_of(tile, own, width);
            if (job.slack[index] < 0) return true;
            if (tile.numbers[own] == job.numbers[index] && !may_differ) return false;
            return signature_at(tile, own, has_layers) != job.signatures[index] ||
                   (tile.numbers[own] != none && std::abs(tile.nearness[own] - job.nearness[index]) > job.slack[index]);
        };
        if (draws) pixels = choose_pixels(tile, is_new);
        shade_solids(job, tile, pixels);
        blend_layers(job, tile, pixels, has_layers);
        for (size_t i = 0; i < layer_count(); ++i) {
            for (const uint32_t own : pixels)
                tile.gained[i][own] += tile.shaded[i][own] - layer_of(job.first, i)[index_of(tile, own, width)];
        }
        ++frame.sample_number;
    }

    const auto total = static_cast<float>(frame.sample_number);
    for (size_t i = 0; i < layer_count(); ++i) {
        for (uint32_t y = 0; y < tile.size.y; ++y) {
            const vec4* first = layer_of(job.first, i) + index_of(tile, y * tile_side, width);
            vec4* mean = layer_of(job.mean, i) + index_of(tile, y * tile_side, width);
            for (uint32_t x = 0; x < tile.size.x; ++x) {
                const vec4 earlier = done > 1 ? (mean[x] - first[x]) * done : vec4(0);
                mean[x] = glm::max(first[x] + (earlier + tile.gained[i][y * tile_side + x]) / total, 0.0f);
            }
        }
    }
}

}  // namespace candela::lanes
