#pragma once

// The raster modes' shading text over lanes, and what it needs of a CPU.

#define RASTERISED

#include "cpu/kernel/batches.h"
#include "cpu/raster/job.h"
#include "shading/dialect/packing.h"

namespace candela::lanes {

// Those that are the same for every lane.
// clang-format off
using shading::Panorama, shading::cube_faces, shading::cube_half_size, shading::endless, shading::first_blur_texel,
    shading::first_of_level, shading::halved, shading::blur_side, shading::least_blur_side, shading::gloss_levels,
    shading::harmonic_count, shading::least_roughness, shading::most_mirror_alpha, shading::point_of_layer,
    shading::point_of_solid, shading::frame_is_probe, shading::frame_is_depth, shading::frame_is_matte,
    shading::frame_has_sky, shading::show_albedo, shading::show_roughness, shading::show_depth, shading::show_occlusion,
    shading::show_clusters;
// clang-format on

// What a pass is working on, as a GPU has it in a uniform.
inline constinit thread_local shading::RasterFrame frame{};
inline constinit thread_local const RasterJob* current_job = nullptr;
inline constinit thread_local std::span<const uint32_t> near_lamps;

constexpr bool traces_mirrors = false;

WIDE bool frame_has(uint32_t flag) { return (frame.flags & flag) != 0; }
WIDE Float nearness_of(Uint index) { return gather<Float>(current_job->nearness, index); }
WIDE Vec3 behind_glass(Uint index) { return xyz(gather<Vec4>(current_job->behind, index)); }
WIDE Vec4 glossy_probes(const Vec3& /*position*/, const Vec3& /*axis*/, Float /*alpha*/) { return Vec4(0.0f); }

WIDE Vec4 four_floats(const uint32_t* array, Uint first) {
    return gather<Vec4>(std::bit_cast<Addresses<vec4>>(addresses(array, first)));
}

// A way through the suns, and then the lamps that reach the tile.
struct LightWalk {
    uint32_t given = 0;
    uint32_t lamp = none;
};

WIDE LightWalk lights_near(const Vec3& /*position*/, bool /*in_view*/) { return {}; }
WIDE bool is_first_sun(const LightWalk& walk) { return walk.given == 1 && walk.lamp == none; }

WIDE bool next_light(LightWalk& walk, const Vec3& position, LightSample& light) {
    const uint32_t suns = frame.tables.sun_count;
    const uint32_t index = walk.given++;
    if (index >= suns + near_lamps.size()) return false;
    if (index < suns) {
        light = sun_light(broadcast<SunRecord>(frame.tables.suns[index]));
    } else {
        walk.lamp = near_lamps[index - suns];
        light = lamp_light(broadcast<LampRecord>(frame.tables.lamps[walk.lamp]), position);
    }
    return true;
}

// clang-format off
#include "render/raster/text/screen.h"
#include "render/raster/text/environment.h"
#include "render/raster/text/probes.h"
#include "render/raster/text/shadows.h"
#include "render/raster/text/lighting.h"
// clang-format on

WIDE Surroundings surroundings_of(const SurfacePoint& point, const Bsdf& bsdf, const Vec4& open, uint /*kind*/,
                                  uint /*index*/) {
    return find_surroundings(point, bsdf, open);
}

// clang-format off
#include "render/raster/text/point.h"
#include "render/raster/text/layers.h"
#include "render/raster/text/refraction.h"
#include "render/raster/text/occlusion.h"
#include "render/raster/text/glow.h"
// clang-format on

}  // namespace candela::lanes
