#pragma once

// Draws a view's clusters into one tile. Triangles are projected and snapped a register at a time. Each that reaches
// the tile is then filled by its edge functions, over a register of pixels at a time.

#include "cpu/raster/kernel/tile.h"

namespace candela::lanes {

enum class Target : uint8_t {
    surfaces,  // The nearest solid at each pixel. Ties go by the triangle's number, so no order of drawing matters.
    layers,    // Every see-through surface in front of that.
    shadows,
};

// What a pixel holds before anything is drawn: the far plane. Those outside the image are hidden by something.
inline void clear_tile(Tile& tile, float nearness) {
    if (tile.size != uvec2(tile_side)) tile.nearness.fill(std::numeric_limits<float>::max());
    for (uint32_t y = 0; y < tile.size.y; ++y) std::fill_n(&tile.nearness[y * tile_side], tile.size.x, nearness);
}

inline bool touches(const Listed& listed, const Tile& tile) {
    return listed.high.x >= tile.origin.x && listed.low.x < tile.origin.x + tile.size.x;
}

inline std::span<const Listed> row_of(const Bins& bins, const Tile& tile) {
    return bins.rows.empty() ? std::span<Listed>() : bins.rows[tile.origin.y / tile_side];
}

template <Target target>
class TileDrawer {
public:
    TileDrawer(const Bins& bins, Tile& tile)
        : bins_(bins),
          tile_(tile),
          parallel_(bins.view.orthographic != 0),
          // The edge functions of a triangle within it can't overflow over a tile.
          guard_band_(1 + 2048.0f / static_cast<float>(std::max(bins.size.x, bins.size.y))),
          half_size_(vec2(bins.size) * (0.5f * shading::subpixels)),
          middle_(half_size_ -
                  (0.5f + (target == Target::shadows ? vec2(0) : frame.jitter)) * float{shading::subpixels}),
          clip_from_render_(glm::transpose(mat3(bins.view.right / bins.view.half_size.x,
                                                -bins.view.up / bins.view.half_size.y, bins.view.forward))) {}

    void draw() {
        const bool hides = target == Target::shadows || frame_has(shading::frame_has_hi_z);
        for (const Listed& listed : row_of(bins_, tile_)) {
            if (touches(listed, tile_) && !(hides && is_hidden(listed))) draw_cluster(listed.cluster);
        }
    }

private:
    using Ints = xsimd::batch<int32_t>;
    using Corners = std::array<Vec3, 3>;  // In clip space, with the depth in z.
    static constexpr int span = lane_count;

    // A triangle within the tile. Pixels' centres lie at whole multiples of `subpixels`.
    struct Snapped {
        std::array<ivec2, 3> points;
        vec3 nearness;
        ivec2 low;  // The first and last pixels that it may cover.
        ivec2 high;
        uint32_t number;
        mat3 weights;  // Of the whole triangle's corners in each of its own, which differ where it was clipped.
    };

    WIDE static Float fused(Float a, Float b, Float c) { return xsimd::fma(a.batch, b.batch, c.batch); }
    WIDE static Ints lane_steps() { return xsimd::bitwise_cast<int32_t>(lane_numbers().batch); }

    [[nodiscard]] bool is_hidden(const Listed& listed) const {
        const uvec2 low = glm::max(uvec2(listed.low), tile_.origin) - tile_.origin;
        const uvec2 high = glm::min(uvec2(listed.high) - tile_.origin, tile_.size - 1u);
        for (uint32_t y = low.y; y <= high.y; ++y) {
            Float least = std::numeric_limits<float>::max();
            for (uint32_t x = low.x / span * span; x <= high.x; x += span)
                least = min(least, FloatBatch::load_aligned(&tile_.nearness[y * tile_side + x]));
            if (some(least <= listed.nearness)) return false;
        }
        return true;
    }

    void draw_cluster(uint32_t cluster) {
        instance_ = &frame.instances[frame.cluster_owners[cluster]];
        // With y down, a front face runs anticlockwise. Both faces cast shadows.
        const bool single = target != Target::shadows && shading::has(instance_->flags, shading::instance_single_sided);
        facing_ = single ? -instance_->winding : 0;
        glm::mat4x3 matrix = instance_->render_from_mesh;
        matrix[3] -= bins_.view.position;
        matrix = clip_from_render_ * matrix;

        const uint32_t own = cluster - instance_->first_cluster;
        const uint32_t count = instance_->clusters[own].triangle_count;
        for (uint32_t first = 0; first < count; first += span) {
            const uvec3* triangles = instance_->triangles + size_t{own} * cluster_triangles + first;
            Corners corners;
            Mask whole = true;
#pragma GCC unroll 3
            for (int i = 0; i < 3; ++i) {
                Addresses<vec4> vertices;
#pragma GCC unroll 16
                for (size_t lane = 0; lane < lane_count; ++lane)
                    vertices[lane] = reinterpret_cast<const vec4*>(instance_->vertices + triangles[lane][i]);
                // The sums are spelled out, so that a vertex gives the same bits as any corner of any triangle.
                const Vec4 point = gather<Vec4>(vertices);
                const auto row = [&](int r) __attribute__((always_inline)) {
                    return fused(point.x, matrix[0][r],
                                 fused(point.y, matrix[1][r], fused(point.z, matrix[2][r], matrix[3][r])));
                };
                const Vec3& corner = corners[i] = {row(0), row(1), row(2)};
                whole = whole && corner.z >= bins_.view.near &&
                        max(abs(corner.x), abs(corner.y)) <= guard_band_ * w_of(corner);
            }
            const Mask live = lane_numbers() < count - first;
            const uint32_t number = cluster * cluster_triangles + first;
            if (some(live && whole)) draw_batch(corners, live && whole, number, nullptr);
            if (some(live && !whole)) draw_clipped(corners, live && !whole, number);
        }
    }

    [[nodiscard]] WIDE Float w_of(const Vec3& corner) const { return parallel_ ? Float(1.0f) : corner.z; }

    [[gnu::noinline]] void draw_clipped(const Corners& corners, Mask chosen, uint32_t first_number) {
        const vec2 low = 2.0f * (vec2(tile_.origin) - 2.0f) / vec2(bins_.size) - 1.0f;
        const vec2 high = 2.0f * (vec2(tile_.origin + tile_.size) + 2.0f) / vec2(bins_.size) - 1.0f;
        const auto any_corner = [&](const auto& holds) {
            return holds(corners[0]) || holds(corners[1]) || holds(corners[2]);
        };
        chosen = chosen && any_corner([&](const Vec3& c) { return c.z >= bins_.view.near; }) &&
                 any_corner([&](const Vec3& c) { return c.x >= low.x * w_of(c); }) &&
                 any_corner([&](const Vec3& c) { return c.y >= low.y * w_of(c); }) &&
                 any_corner([&](const Vec3& c) { return c.x <= high.x * w_of(c); }) &&
                 any_corner([&](const Vec3& c) { return c.y <= high.y * w_of(c); });

        using Words = std::array<std::array<std::array<float, lane_count>, 3>, 3>;  // By corner, axis and lane.
        const auto words = std::bit_cast<Words>(corners);
        for_each_lane(chosen, [&](size_t lane) {
            shading::Polygon polygon{.count = 3};
            for (int i = 0; i < 3; ++i) {
                const vec3 clip(words[i][0][lane], words[i][1][lane], words[i][2][lane]);
                polygon.corners[i] = {vec4(clip, parallel_ ? 1 : clip.z), mat3(1)[i]};
            }
            clip_polygon(polygon, bins_.view.near, guard_band_);
            // Each triangle of the fan goes the way that whole ones do, so the corners that they share snap alike.
            for (int last = polygon.first + 2; last < polygon.first + polygon.count; ++last) {
                const std::array fan{polygon.corners[polygon.first], polygon.corners[last - 1], polygon.corners[last]};
                const mat3 weights(fan[0].paint, fan[1].paint, fan[2].paint);
                draw_batch({Vec3(vec3(fan[0].clip)), Vec3(vec3(fan[1].clip)), Vec3(vec3(fan[2].clip))},
                           lane_numbers() == 0u, first_number + static_cast<uint32_t>(lane), &weights);
            }
        });
    }

    void draw_batch(const Corners& corners, Mask live, uint32_t first_number, const mat3* weights) {
        std::array<Ints, 3> x;
        std::array<Ints, 3> y;
        std::array<Float, 3> nearness;
        const ivec2 origin = ivec2(tile_.origin) * shading::subpixels;
#pragma GCC unroll 3
        for (int i = 0; i < 3; ++i) {
            const Float inverse_w = parallel_ ? Float(1.0f) : 1.0f / max(corners[i].z, bins_.view.near);
            const auto snap = [&](Float clip, int axis) __attribute__((always_inline)) {
                const Float place = clamp(clip * inverse_w, -1.01f * guard_band_, 1.01f * guard_band_);
                return xsimd::nearbyint_as_int(fused(place, half_size_[axis], middle_[axis]).batch) - origin[axis];
            };
            x[i] = snap(corners[i].x, 0);
            y[i] = snap(corners[i].y, 1);
            nearness[i] = parallel_ ? bins_.view.far - corners[i].z : inverse_w;
        }
        const auto first = [](const std::array<Ints, 3>& v) {
            return max((min(v[0], min(v[1], v[2])) + 255) >> 8, Ints(0));
        };
        const auto last = [](const std::array<Ints, 3>& v, uint32_t side) {
            return min(max(v[0], max(v[1], v[2])) >> 8, Ints(static_cast<int32_t>(side - 1)));
        };
        const std::array box{first(x), first(y), last(x, tile_.size.x), last(y, tile_.size.y)};
        live = live && Mask(xsimd::batch_bool_cast<float>((box[0] <= box[2]) & (box[1] <= box[3])));
        if (!some(live)) return;
        // Rounding keeps the order of the two products, so this drops no face that the exact test would keep.
        const Float forward = xsimd::to_float(x[1] - x[0]) * xsimd::to_float(y[2] - y[0]);
        const Float backward = xsimd::to_float(y[1] - y[0]) * xsimd::to_float(x[2] - x[0]);
        if (facing_ != 0) live = live && (facing_ > 0 ? forward >= backward : forward <= backward);

        const auto xs = std::bit_cast<std::array<std::array<int32_t, lane_count>, 3>>(x);
        const auto ys = std::bit_cast<std::array<std::array<int32_t, lane_count>, 3>>(y);
        const auto boxes = std::bit_cast<std::array<std::array<int32_t, lane_count>, 4>>(box);
        const auto nears = std::bit_cast<std::array<std::array<float, lane_count>, 3>>(nearness);
        const bool cut_out = target != Target::layers && shading::has(instance_->flags, shading::instance_cut_out);
        for_each_lane(live, [&](size_t lane) {
            const auto point = [&](int i) { return ivec2(xs[i][lane], ys[i][lane]); };
            const int64_t area = shading::edge(point(0), point(1), point(2));
            if (area == 0 || (area < 0 ? facing_ > 0 : facing_ < 0)) return;
            const int b = area < 0 ? 2 : 1;
            Snapped snapped{{point(0), point(b), point(3 - b)},
                            {nears[0][lane], nears[b][lane], nears[3 - b][lane]},
                            {boxes[0][lane], boxes[1][lane]},
                            {boxes[2][lane], boxes[3][lane]},
                            first_number + static_cast<uint32_t>(lane)};
            if (!cut_out) return fill<false>(snapped, std::abs(area));
            const mat3 own = weights != nullptr ? *weights : mat3(1);
            snapped.weights = {own[0], own[b], own[3 - b]};
            fill_cut_out(snapped, std::abs(area));
        });
    }

    [[gnu::noinline]] void fill_cut_out(const Snapped& triangle, int64_t area) { fill<true>(triangle, area); }

    // What a cut-out's alpha comes from.
    struct Stencil {
        const shading::TextureRecord* map;
        mat3 paint;  // U, V and alpha over w, at each corner.
        uint32_t level;
        float cutoff;
    };

    [[nodiscard]] Stencil stencil_of(const Snapped& triangle, float inverse_area) const {
        const shading::MaterialRecord& material = frame.tables.materials[instance_->material];
        const shading::TextureRecord& map = frame.tables.textures[material.first_texture + slot_base_colour];
        const uvec3 indices = instance_->triangles[triangle.number - instance_->first_cluster * cluster_triangles];
        const bool extra = shading::has(instance_->flags, shading::instance_extras_cut);
        mat3 paint;
        for (int i = 0; i < 3; ++i) {
            const vec2 uv = !shading::has(map.flags, texture_second_uv) ? instance_->vertices[indices[i]].uv
                            : extra                                     ? instance_->extras[indices[i]].uv
                                                                        : vec2(0);
            paint[i] = {map_point(map, uv),
                        material.base_colour.a * (extra ? instance_->extras[indices[i]].colour.a : 1)};
        }
        paint = paint * triangle.weights;
        const vec2 along = vec2(paint[1] - paint[0]) * map.size;
        const vec2 across = vec2(paint[2] - paint[0]) * map.size;
        const float texels =
            std::abs(along.x * across.y - along.y * across.x) * inverse_area * shading::square(shading::subpixels);
        const float level = shading::cut_out_level(texels, target == Target::shadows ? 1 : frame.blur);
        for (int i = 0; i < 3 && !parallel_; ++i) paint[i] *= triangle.nearness[i];
        return {&map, paint,
                level > 0 ? std::min(static_cast<uint32_t>(std::lrint(std::min(level, 16.0f))), map.last_level) : 0,
                material.alpha_cutoff};
    }

    template <bool cut_out>
    WIDE void fill(const Snapped& triangle, int64_t area) {
        const auto& [a, b, c] = triangle.points;
        const ivec2 corner(triangle.low.x & -span, triangle.low.y);
        const int64_t to_b = shading::edge(c, a, corner * shading::subpixels);
        const int64_t to_c = shading::edge(a, b, corner * shading::subpixels);
        const std::array tests{shading::edge_test(b, c, area - to_b - to_c), shading::edge_test(c, a, to_b),
                               shading::edge_test(a, b, to_c)};

        // What varies over the triangle is a plane in the same form as a test.
        const float inverse_area = 1 / static_cast<float>(area);
        const vec3 share_b = vec3(vec2(tests[1]) * float{shading::subpixels}, to_b) * inverse_area;
        const vec3 share_c = vec3(vec2(tests[2]) * float{shading::subpixels}, to_c) * inverse_area;
        const auto plane_of = [&](float at_a, float at_b, float at_c) {
            return share_b * (at_b - at_a) + share_c * (at_c - at_a) + vec3(0, 0, at_a);
        };
        const auto value_of = [](const vec3& plane, Float x, Float y) { return x * plane.x + (y * plane.y + plane.z); };
        const vec3 plane = plane_of(triangle.nearness.x, triangle.nearness.y, triangle.nearness.z);
        const float nearest = shading::largest(triangle.nearness);
        Stencil stencil{};
        if constexpr (cut_out) {
            stencil = stencil_of(triangle, inverse_area);
            const mat3& paint = stencil.paint;
            stencil.paint = {plane_of(paint[0].x, paint[1].x, paint[2].x), plane_of(paint[0].y, paint[1].y, paint[2].y),
                             plane_of(paint[0].z, paint[1].z, paint[2].z)};
        }

        const Uint number = triangle.number;
        const int last_x = triangle.high.x;
        const int last_y = triangle.high.y;
        Float across(lane_numbers());
        std::array<Ints, 3> tops{lane_steps() * tests[0].x + tests[0].z, lane_steps() * tests[1].x + tests[1].z,
                                 lane_steps() * tests[2].x + tests[2].z};
        for (int x = corner.x; x <= last_x; x += span, across += float{span}) {
            std::array<Ints, 3> edges = tops;
            Float down = 0.0f;
            for (int own = corner.y * tile_side + x; own <= last_y * int{tile_side} + x;
                 own += tile_side, down += 1.0f) {
                Mask covered = xsimd::batch_bool_cast<float>((edges[0] | edges[1] | edges[2]) >= 0);
                edges = {edges[0] + tests[0].y, edges[1] + tests[1].y, edges[2] + tests[2].y};
                const Float nearness = min(value_of(plane, across, down), nearest);
                const Float stored = FloatBatch::load_aligned(&tile_.nearness[own]);
                Uint holder = none;
                if constexpr (target != Target::shadows) holder = UintBatch::load_aligned(&tile_.numbers[own]);
                covered = covered && (nearness > stored || (nearness == stored && holder < number));
                if constexpr (cut_out) {
                    if (!some(covered)) continue;
                    const Vec3 paint =
                        Vec3(value_of(stencil.paint[0], across, down), value_of(stencil.paint[1], across, down),
                             value_of(stencil.paint[2], across, down)) /
                        (parallel_ ? Float(1.0f) : nearness);
                    const Float alpha = sample_alpha(frame.tables, broadcast<TextureRecord>(*stencil.map),
                                                     Vec2(paint.x, paint.y), stencil.level);
                    covered = covered && alpha * paint.z >= stencil.cutoff;
                }
                if constexpr (target == Target::layers) {
                    add_fragments(covered, nearness, triangle.number, own);
                } else {
                    select(covered, nearness, stored).batch.store_aligned(&tile_.nearness[own]);
                    if (target == Target::surfaces)
                        select(covered, number, holder).batch.store_aligned(&tile_.numbers[own]);
                }
            }
            tops = {tops[0] + tests[0].x * span, tops[1] + tests[1].x * span, tops[2] + tests[2].x * span};
        }
    }

    [[gnu::flatten]] static Float sample_alpha(const Tables& tables, const TextureRecord& map, const Vec2& uv,
                                               uint32_t level) {
        return sample_level(tables, map, uv, level).w;
    }

    WIDE void add_fragments(Mask covered, Float nearness, uint32_t number, int first) {
        Fragments& fragments = *tile_.fragments;
        const std::array<uint32_t, lane_count> bits = float_bits(nearness).array();
        for_each_lane(covered, [&](size_t lane) {
            const size_t index = fragments.count++;
            if (index >= Fragments::capacity) return;
            fragments.keys[index] = uint64_t{bits[lane]} << 32 | number;
            fragments.pixels[index] = static_cast<uint16_t>(first + lane);
        });
    }

    const Bins& bins_;
    Tile& tile_;
    bool parallel_;
    float guard_band_;
    vec2 half_size_;  // These two are in subpixels.
    vec2 middle_;
    mat3 clip_from_render_;
    const shading::InstanceRecord* instance_ = nullptr;
    float facing_ = 0;  // The sign of the area of a face that shows, or 0 if both do.
};

inline float least_nearness(const View& view) { return view.orthographic != 0 ? 0 : 1 / view.far; }

inline void draw_solids(const RasterJob& job, Tile& tile) {
    clear_tile(tile, least_nearness(job.solids.view));
    tile.numbers.fill(none);
    TileDrawer<Target::surfaces>(job.solids, tile).draw();
}

// Sorts those in front of the tile's solids into a list for each pixel. It gives false where there are none.
inline bool draw_layers(const RasterJob& job, Tile& tile) {
    if (!frame_has(shading::frame_has_layers)) return false;
    Fragments& fragments = *tile.fragments;
    fragments.count = 0;
    TileDrawer<Target::layers>(job.layers, tile).draw();
    tile.overflowed |= fragments.count > Fragments::capacity;
    if (fragments.count == 0 || tile.overflowed) return false;

    std::array<uint32_t, tile_pixels + 1>& starts = tile.layer_starts;
    starts.fill(0);
    for (size_t i = 0; i < fragments.count; ++i) ++starts[fragments.pixels[i]];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    // Clusters come from the nearest on, so filling each list from its end leaves it nearly in order.
    for (size_t i = fragments.count; i-- > 0;) fragments.sorted[--starts[fragments.pixels[i]]] = fragments.keys[i];
    for (uint32_t own = 0; own < tile_pixels; ++own) {
        if (starts[own + 1] - starts[own] > 1)
            std::sort(&fragments.sorted[starts[own]], fragments.sorted.data() + starts[own + 1], std::greater{});
    }
    return true;
}

inline std::span<const uint64_t> layers_at(const Tile& tile, uint32_t own) {
    return {tile.fragments->sorted.data() + tile.layer_starts[own],
            tile.layer_starts[own + 1] - tile.layer_starts[own]};
}

}  // namespace candela::lanes
