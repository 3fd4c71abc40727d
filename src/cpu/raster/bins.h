#pragma once

#include "core/arena.h"
#include "cpu/raster/job.h"

namespace candela {

enum class Wanted : uint8_t { solids, layers, shadows };

// Culls a frame's clusters for one view, and sorts those that are left into rows of tiles in the arena. `spheres` are
// around its instances.
Bins bin_clusters(const shading::RasterFrame& frame, std::span<const vec4> spheres, const shading::View& view,
                  uvec2 size, Wanted wanted, Arena& arena);

}  // namespace candela
