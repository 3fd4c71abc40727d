// What the shared text needs of a GPU to light a point.

#include "gpu/passes/frame.glsl"
#include "gpu/passes/screen.glsl"
#include "gpu/passes/packing.glsl"
#include "gpu/passes/environment.glsl"
#include "gpu/passes/lamp_cells.glsl"

const bool traces_mirrors = true;

vec4 four_floats(uintArray array, uint first) {
    return uintBitsToFloat(uvec4(array.at[first], array.at[first + 1u], array.at[first + 2u], array.at[first + 3u]));
}

#include "render/raster/text/probes.h"
#include "render/raster/text/shadows.h"
#include "render/raster/text/lighting.h"

Ambience load_ambience(uvec3 packed) {
    Ambience light = unpack_ambience(packed.r, packed.g, packed.b);
    return Ambience(light.clear, light.radiance * frame.probe_brightness);
}

Indirect indirect_at(uint index) {
    if (frame.probe_spacing == 0.0) return no_probes();
    return Indirect(load_ambience(frame.indirect.at[2u * index]), load_ambience(frame.indirect.at[2u * index + 1u]));
}

Distant distant_at(uint index) {
    if (!is_lit_by_map(frame.environment_light, frame.tables)) {
        vec3 even = mean_environment() * frame.environment_light;
        return Distant(even, even);
    }
    uvec4 packed = frame.distant.at[index];
    return Distant(unpack_radiance(packed.xy), unpack_radiance(packed.zw));
}

Surroundings surroundings_of(SurfacePoint point, Bsdf bsdf, vec4 open, uint kind, uint index) {
    if (kind == point_at_pixel) return Surroundings(indirect_at(index), distant_at(index));
    return find_surroundings(point, bsdf, open);
}

#include "render/raster/text/point.h"
#include "render/raster/text/layers.h"
#include "gpu/passes/kept.glsl"
