// Reads the irradiance probes around the solid surface at each pixel.

#include "gpu/passes/shade_point.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    HitPoint at;
    if (!solid_point(pixel, at)) return;
    uint index = index_of(pixel);
    vec3 to_eye = -ray_at(pixel).direction;
    Indirect light = indirect_light(at.point, to_eye, openness(pixel));
    frame.indirect.at[2u * index] = pack_ambience(light.around);
    frame.indirect.at[2u * index + 1u] = pack_ambience(light.mirrored);
}
