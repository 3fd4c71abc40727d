#include "cpu/raster/workshop.h"

#include <atomic>

#include "core/parallel.h"
#include "cpu/instructions.h"

namespace candela {

void RasterWorkshop::begin(const Settings& settings, const shading::RasterFrame& frame) {
    constexpr std::array kernels{candela_raster_kernel_sse2, candela_raster_kernel_avx2, candela_raster_kernel_avx512};
    kernel_ = kernels[choose_instructions(settings)]();
    arena_.reset();
    // The system gives these no memory until it is used.
    while (tiles_.size() < thread_count()) tiles_.push_back(std::make_unique_for_overwrite<Tile>());
    for (const std::unique_ptr<Tile>& tile : tiles_) {
        if (!tile->fragments && shading::has(frame.flags, shading::frame_has_layers))
            tile->fragments = std::make_unique_for_overwrite<Fragments>();
        tile->lamps.resize(frame.tables.lamp_count);
        tile->saw_something = tile->overflowed = false;
    }
}

void RasterWorkshop::run(RasterKernel::Pass pass, const RasterJob& job, uvec2 size) {
    const uvec2 grid = tiles_of(size);
    const bool binned = size == job.solids.size;
    const size_t count = binned ? job.solids.stints.size() : shading::area(grid);
    // Threads take tiles in turn, the busiest first, so that none is left with a long one at the end.
    std::atomic<size_t> next = 0;
    parallel_for(std::min<size_t>({count, thread_count(), tiles_.size()}), [&](size_t worker) {
        Tile& tile = *tiles_[worker];
        for (size_t turn = next++; turn < count; turn = next++) {
            const Stint stint =
                binned ? job.solids.stints[turn] : Stint{uvec2(turn % grid.x, turn / grid.x) * tile_side, tile_side};
            tile.origin = stint.origin;
            tile.size = glm::min(size - tile.origin, uvec2(stint.width, tile_side));
            pass(job, tile);
        }
    });
    if (std::ranges::any_of(tiles_, &Tile::overflowed)) {
        fail(
            "see-through surfaces lie more than {} deep over {} by {} pixels, which is the limit on the CPU; --mode "
            "path has none",
            Fragments::capacity / tile_pixels, tile_side, tile_side);
    }
}

bool RasterWorkshop::saw_something() const { return std::ranges::any_of(tiles_, &Tile::saw_something); }

}  // namespace candela
