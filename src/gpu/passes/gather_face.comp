// Copies the film of one face of a cube, which the argument names, to its part of the environment map.

#include "gpu/passes/lighting.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    uvec2 texel = gl_GlobalInvocationID.xy;
    vec3 direction = direction_from_map((vec2(texel) + 0.5) / vec2(reflection_probe_size));
    if (face_toward(direction).number != arguments.x) return;
    vec2 aside = aside_in(frame.views[0], direction);
    vec2 place = aside / pixel_size_at(dot(direction, frame.views[0].forward)) + 0.5 * vec2(frame.size);
    vec4 radiance = read_between(frame.film.lit, 0u, frame.size, place);
    if (has(frame.flags, frame_has_unlit)) radiance += read_between(frame.film.unlit, 0u, frame.size, place);
    frame.tables.environment.at[texel.y * reflection_probe_size.x + texel.x] = radiance;
}
