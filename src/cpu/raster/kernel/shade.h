#pragma once

// Shades the chosen pixels of a tile whose triangles have been drawn.

#include <ranges>

#include "cpu/kernel/hit_point.h"
#include "cpu/raster/kernel/triangles.h"

namespace candela::lanes {

// The point that a pixel sees on a triangle.
struct Seen {
    HitPoint at;
    Uint part;
    Uint triangle;  // Within the part.
    Float stretch;
    Vec2 barycentric;
};

inline Seen see(const RasterJob& job, const Vec2& pixel, Uint number) {
    const Uint part = gather<Uint>(frame.cluster_owners, number >> std::countr_zero(cluster_triangles));
    const Addresses<shading::InstanceRecord> instances = addresses(frame.instances, part);
    std::array<uint32_t, lane_count> firsts;
    std::array<float, lane_count> stretches;
    for (size_t lane = 0; lane < lane_count; ++lane) {
        firsts[lane] = instances[lane]->first_cluster * cluster_triangles;
        stretches[lane] = instances[lane]->stretch;
    }
    const Uint triangle = number - std::bit_cast<Uint>(firsts);
    Aim aim;
    const auto aim_among = [&](const std::array<VertexRecord, 3>& corners) {
        aim = aim_at(pixel, corners[0].position, corners[1].position, corners[2].position);
        return aim.barycentric;
    };
    Seen seen{locate(job, frame.tables, part, triangle, aim_among), part, triangle, std::bit_cast<Float>(stretches)};
    seen.barycentric = aim.barycentric;
    seen.at.point.footprint_x = aim.footprint_x;
    seen.at.point.footprint_y = aim.footprint_y;
    return seen;
}

inline Vec4 openness_at(const Vec2& pixel, const SurfacePoint& point) {
    if (frame.occlusion_directions == 0) return wide_open();
    return smoothed_openness(pixel, depth_of(point.position), point.face_normal);
}

inline Shaded shade(const RasterJob& job, const Vec2& pixel, Uint number, uint32_t kind) {
    const Seen seen = see(job, pixel, number);
    const CameraRay ray = ray_at(pixel);
    const Vec4 open = kind == point_of_solid ? openness_at(pixel, seen.at.point) : wide_open();
    Shaded shaded = light_point(seen.at, seen.stretch, -ray.direction, open, by_maps(), kind, none);
    if (frame.fog.density > 0) add_fog(shaded, fog_along(ray, shaded.mirror.depth * ray.length_per_depth));
    return shaded;
}

// Lists the lamps that reach the tile between the least and the greatest of some nearnesses.
template <class Nearnesses>
void find_near_lamps(Tile& tile, const Nearnesses& nearnesses) {
    size_t count = frame.lamp_words == 0 ? frame.tables.lamp_count : 0;
    std::iota(tile.lamps.begin(), tile.lamps.begin() + static_cast<std::ptrdiff_t>(count), 0);
    if (frame.lamp_words > 0) {
        vec2 range(std::numeric_limits<float>::max(), 0);
        for (const float nearness : nearnesses) range = {std::min(range.x, nearness), std::max(range.y, nearness)};
        const View& view = frame.views[0];
        const vec2 depths =
            (is_parallel() ? view.far - vec2(range.y, range.x) : 1.0f / vec2(range.y, range.x)) * vec2(0.99f, 1.01f);
        const vec2 size(frame.size);
        const vec2 low = 2.0f * vec2(tile.origin) / size - 1.0f;
        const vec2 high = 2.0f * vec2(tile.origin + tile.size) / size - 1.0f;
        for (uint32_t lamp = 0; lamp < frame.tables.lamp_count && range.y > 0; ++lamp) {
            if (lamp_reaches(frame.tables.lamps[lamp], view, size, low, high, depths)) tile.lamps[count++] = lamp;
        }
    }
    near_lamps = {tile.lamps.data(), count};
}

// Fills in Tile::behind.
inline void shade_solids(const RasterJob& job, Tile& tile, std::span<const uint32_t> pixels) {
    const auto is_solid = [&](uint32_t own) { return tile.numbers[own] != none; };
    find_near_lamps(
        tile, pixels | std::views::transform([&](uint32_t own) { return is_solid(own) ? tile.nearness[own] : NAN; }));
    for_each_picked(tile, pixels, is_solid, [&](Uint own, Mask /*live*/) {
        const Shaded shaded = shade(job, pixel_of(tile, own), gather<Uint>(tile.numbers.data(), own), point_of_solid);
        scatter(tile.behind, own,
                Vec4(shaded.radiance, Float(select(shaded.unlit, Uint(layer_unlit), Uint(layer_lit)))));
        tile.saw_something = true;
    });
    const auto layer = static_cast<float>(frame_has(shading::frame_shows_environment) ? layer_lit : layer_none);
    const bool shows = frame_has(shading::frame_shows_environment | shading::frame_has_glass);
    for_each_picked(tile, pixels, std::not_fn(is_solid), [&](Uint own, Mask /*live*/) {
        Vec3 radiance(0.0f);
        if (shows) {
            const Vec2 pixel = pixel_of(tile, own);
            const CameraRay ray = ray_at(pixel);
            radiance = background_at(pixel, ray.direction);
            if (frame.fog.density > 0) {
                const Vec4 fog = fog_along(ray, endless);
                radiance = xyz(fog) + radiance * fog.w;
            }
        }
        scatter(tile.behind, own, Vec4(radiance, layer));
    });
}

// The keys of a batch's pixels' layers at one place in their lists. A list that is shorter repeats its last.
class LayerWalk {
public:
    LayerWalk(const Tile& tile, Uint own)
        : keys_(reinterpret_cast<const uvec2*>(tile.fragments->sorted.data())),
          start_(gather<Uint>(tile.layer_starts.data(), own)),
          count_(gather<Uint>(tile.layer_starts.data(), own + 1u) - start_) {}

    [[nodiscard]] Mask has(uint32_t place) const { return Uint(place) < count_; }
    [[nodiscard]] Uint number(uint32_t place) const { return key(place).x; }
    [[nodiscard]] Float nearness(uint32_t place) const { return float_from_bits(key(place).y); }

private:
    [[nodiscard]] Uvec2 key(uint32_t place) const {
        return gather<Uvec2>(keys_, start_ + min(Uint(place), count_ - 1u));
    }

    const uvec2* keys_;
    Uint start_;
    Uint count_;
};

// Fills in Tile::shaded, from what lies behind and any layers over it.
inline void blend_layers(const RasterJob& job, Tile& tile, std::span<const uint32_t> pixels, bool has_layers) {
    std::array<vec4, tile_pixels>& lit = tile.shaded[0];
    std::array<vec4, tile_pixels>& unlit = tile.shaded[1];
    for (const uint32_t own : pixels) {
        const vec4 covering(vec3(tile.behind[own]), 1);
        lit[own] = tile.behind[own].w == layer_lit ? covering : vec4(0);
        unlit[own] = tile.behind[own].w == layer_unlit ? covering : vec4(0);
    }
    if (!has_layers) return;
    tile.saw_something = true;
    find_near_lamps(tile, std::span(tile.fragments->keys).first(tile.fragments->count) |
                              std::views::transform([](uint64_t key) { return std::bit_cast<vec2>(key).y; }));
    const auto is_layered = [&](uint32_t own) { return !layers_at(tile, own).empty(); };
    for_each_picked(tile, pixels, is_layered, [&](Uint own, Mask /*live*/) {
        const Vec2 pixel = pixel_of(tile, own);
        const Float far = select(gather<Uint>(tile.numbers.data(), own) != none,
                                 depth_from(gather<Float>(tile.nearness.data(), own)), 0.0f);
        const LayerWalk walk(tile, own);
        Stack stack = start_stack(pixel);
        for (uint32_t place = 0; some(walk.has(place) && lets_light_through(stack)); ++place) {
            Shaded shaded = shade(job, pixel, walk.number(place), point_of_layer);
            shaded.alpha = select(walk.has(place), shaded.alpha, 0.0f);
            add_layer(stack, shaded, far);
        }
        if (some(largest(stack.lens.weight) > 0.0f)) {
            stack.lens.behind = xyz(gather<Vec4>(tile.behind.data(), own));
            Vec3 through = stack.lens.behind * stack.lens.weight;
            if (job.behind != nullptr) through = max(through + refraction(stack.lens, walk.nearness(0)), Vec3(0.0f));
            stack.lit += Vec4(through, 0.0f);
        }
        scatter(lit, own, stack.lit + gather<Vec4>(lit.data(), own) * stack.open);
        scatter(unlit, own, stack.unlit + gather<Vec4>(unlit.data(), own) * stack.open);
    });
}

}  // namespace candela::lanes
