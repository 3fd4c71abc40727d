#pragma once

// What the centre of each pixel shows, with no light on it.

#include "cpu/raster/kernel/samples.h"

namespace candela::lanes {

// A see-through surface takes the solid's place where it stops at least half of the light.
inline void take_nearest_layers(const RasterJob& job, Tile& tile, std::span<const uint32_t> pixels) {
    const auto is_layered = [&](uint32_t own) { return !layers_at(tile, own).empty(); };
    for_each_picked(tile, pixels, is_layered, [&](Uint own, Mask open) {
        const LayerWalk walk(tile, own);
        for (uint32_t place = 0; some(open && walk.has(place)); ++place) {
            const Uint number = walk.number(place);
            const HitPoint at = see(job, pixel_of(tile, own), number).at;
            const Mask stops =
                open && coverage(at.material, read_base_colour(frame.tables, at.material, at.point).w) >= 0.5f;
            for_each_lane(stops, [&](size_t lane) { tile.numbers[own.array()[lane]] = number.array()[lane]; });
            open = open && !stops;
        }
    });
}

inline void look(const RasterJob& job, Tile& tile) {
    load_surfaces(job, tile);
    const std::span<const uint32_t> pixels = all_pixels(tile);
    if (draw_layers(job, tile)) take_nearest_layers(job, tile, pixels);
    const auto index_at = [&](uint32_t own) { return index_of(tile, own, frame.size.x); };
    for (const uint32_t own : pixels) {
        if (job.depths != nullptr) job.depths[index_at(own)] = 0;
        if (job.sights != nullptr) job.sights[index_at(own)] = {};
        if (job.picture != nullptr) job.picture[index_at(own)] = {0, 0, 0, 255};
    }

    const auto shows_something = [&](uint32_t own) { return tile.numbers[own] != none; };
    for_each_picked(tile, pixels, shows_something, [&](Uint own, Mask live) {
        tile.saw_something = true;
        const Vec2 pixel = pixel_of(tile, own);
        const Uint number = gather<Uint>(tile.numbers.data(), own);
        const Seen seen = see(job, pixel, number);
        const SurfacePoint& point = seen.at.point;
        const auto for_each_pixel = [&](const auto& visit) {
            for_each_lane(live, [&](size_t lane) { visit(index_at(own.array()[lane]), lane); });
        };
        if (job.depths != nullptr) {
            const auto depths = std::bit_cast<std::array<float, lane_count>>(depth_of(point.position));
            for_each_pixel([&](size_t index, size_t lane) { job.depths[index] = depths[lane]; });
        }
        if (job.sights == nullptr && job.picture == nullptr) return;

        const Surface surface = read_surface(frame.tables, seen.at.material, point, -ray_at(pixel).direction);
        if (job.picture != nullptr) {
            const Vec3 shown = inspected(job.show, surface, point.position, openness_at(pixel, point),
                                         number >> std::countr_zero(cluster_triangles));
            const auto colours = std::bit_cast<std::array<Rgba8, lane_count>>(pack_srgb(Vec4(shown, 1.0f)));
            for_each_pixel([&](size_t index, size_t lane) { job.picture[index] = colours[lane]; });
            return;
        }
        const std::array<vec4, lane_count> normals = unzip<vec4>(Vec4(surface.normal, seen.barycentric.x));
        const std::array<vec4, lane_count> albedos = unzip<vec4>(Vec4(surface.base_colour, seen.barycentric.y));
        for_each_pixel([&](size_t index, size_t lane) {
            const uint32_t part = seen.part.array()[lane];
            job.sights[index] = {part,
                                 job.parts[part].triangles[seen.triangle.array()[lane]],
                                 {normals[lane].w, albedos[lane].w},
                                 normals[lane],
                                 albedos[lane]};
        });
    });
}

}  // namespace candela::lanes
