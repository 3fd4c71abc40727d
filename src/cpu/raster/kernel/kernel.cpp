// The rasteriser's passes, each over one tile or row.

#include <numeric>

#include "cpu/raster/kernel/look.h"

namespace candela::lanes {
namespace {

void draw_shadow_tile(const RasterJob& job, Tile& tile) {
    clear_tile(tile, 0);
    TileDrawer<Target::shadows>(job.solids, tile).draw();
    store_tile(tile, tile.nearness, job.nearness, job.solids.size.x);
}

void find_tile_horizons(const RasterJob& job, Tile& tile) {
    const uint32_t times = frame.occlusion_halvings;
    paint_box(tile.origin >> times, halved(tile.size, times), job.horizons, halved(frame.size, times).x,
              [](const Vec2& cell) { return find_horizons(cell); });
}

void enlarge(const RasterJob& job, Tile& tile) {
    const Vec2 scale(vec2(frame.size) / vec2(frame.picture_size));
    for (size_t i = 0; i < layer_count(); ++i) {
        paint_box(tile.origin, tile.size, layer_of(job.shown, i), frame.picture_size.x, [&](const Vec2& pixel) {
            return read_between(layer_of(job.mean, i), 0, frame.size, (pixel + Vec2(0.5f)) * scale);
        });
    }
}

void develop_tile(const RasterJob& job, Tile& tile) {
    paint_box(tile.origin, tile.size, job.picture, frame.picture_size.x, [&](const Vec2& pixel) {
        const Uint index = index_in(pixel, frame.picture_size);
        return developed(pixel, gather<Vec4>(job.shown.lit, index),
                         layer_count() > 1 ? gather<Vec4>(job.shown.unlit, index) : Vec4(0.0f));
    });
}

// Each entry sets up its thread, as a GPU's binds its uniform.
class Entry {
public:
    explicit Entry(const RasterJob& job) {
        frame = job.frame;
        current_job = &job;
    }

private:
    FlushToZero flush_;
};

template <RasterKernel::Pass pass>
void enter(const RasterJob& job, Tile& tile) {
    const Entry entry(job);
    pass(job, tile);
}

void glow_row(const RasterJob& job, uint32_t level, bool upward, uint32_t row) {
    const Entry entry(job);
    const uint32_t width = glow_size(level).x;
    paint_box({0, row}, {width, 1}, job.glow + first_glow_texel(level), width, [&](const Vec2& texel) {
        return Vec4(upward ? glow_with_coarser(level, texel) : glow_from_finer(job.shown.lit, level, texel), 0.0f);
    });
}

void convolve(std::span<const Tap> taps, const vec4* image, std::span<vec4> row) {
    const FlushToZero flush;
    constexpr size_t registers = 4;
    for (size_t x = 0; x < row.size(); x += registers * lane_count / 4) {
        std::array<Float, registers> sums{0.0f, 0.0f, 0.0f, 0.0f};
        for (const Tap& tap : taps) {
            const auto* values = reinterpret_cast<const float*>(image + tap.index + x);
#pragma GCC unroll 4
            for (size_t i = 0; i < registers; ++i)
                sums[i] += Float(FloatBatch::load_unaligned(values + i * lane_count)) * tap.weight;
        }
        std::ranges::copy(std::bit_cast<std::array<vec4, registers * lane_count / 4>>(sums), &row[x]);
    }
}

constexpr RasterKernel kernel{
    .draw_shadows = enter<draw_shadow_tile>,
    .find_surfaces = enter<find_surfaces>,
    .find_horizons = enter<find_tile_horizons>,
    .shade_behind = enter<shade_behind>,
    .finish_first = enter<finish_first>,
    .find_contrast = enter<find_contrast>,
    .add_samples = enter<add_samples>,
    .look = enter<look>,
    .enlarge = enter<enlarge>,
    .develop = enter<develop_tile>,
    .glow = glow_row,
    .convolve = convolve,
};

}  // namespace
}  // namespace candela::lanes

extern "C" const candela::RasterKernel* CANDELA_KERNEL() { return &candela::lanes::kernel; }
