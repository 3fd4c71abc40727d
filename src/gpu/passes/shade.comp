// Shades the solid surface or the environment at each pixel. In forward mode the hardware has shaded the solids, and
// their samples are averaged here.

#include "gpu/passes/shade_point.glsl"

layout(constant_id = 0) const uint mode = 0u;
const bool forward = mode == 1u;
const bool hybrid = mode == 2u;
layout(local_size_x = 8, local_size_y = 8) in;

vec3 background(ivec2 pixel) {
    CameraRay ray = ray_at(pixel);
    vec3 radiance = background_at(pixel, ray.direction);
    if (frame.fog.density == 0.0) return radiance;
    vec4 fog = forward ? fog_along(ray, endless) : frame.fog_cover.at[index_of(pixel)];
    return fog.rgb + radiance * fog.w;
}

Shadowing shadowing_at(uint index) {
    if (!hybrid) return by_maps();
    vec4 traced = vec4(1.0);
    if (has_traced_shadows(frame.shadow_size, frame.tables))
        traced = abs(unpack_halves(frame.traced_shadows.at[index]));
    return Shadowing(traced.w, traced.rgb, true);
}

void add_samples(ivec2 pixel, inout vec4 lit, inout vec4 unlit) {
    for (int i = 0; i < int(frame.msaa); ++i) {
        uvec2 found = texelFetch(multisampled, pixel, i).xy;
        vec4 covering = found == bare_sample ? vec4(0.0) : vec4(unpack_radiance(found), 1.0) / float(frame.msaa);
        if (has(found.y, sample_is_unlit)) {
            unlit += covering;
        } else {
            lit += covering;
        }
    }
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (pixel != on_screen(pixel)) return;
    uint index = index_of(pixel);
    uint64_t solid = frame.surfaces.at[index];
    if (solid != 0ul) note_something_seen();

    vec4 lit = vec4(0.0);
    vec4 unlit = vec4(0.0);
    if (forward) {
        add_samples(pixel, lit, unlit);
    } else {
        Shaded shaded = Shaded(vec3(0.0), 0.0, vec3(0.0), false, no_mirror(), vec3(0.0), vec3(0.0), 0.0);
        if (solid != 0ul) shaded = shade(unpackUint2x32(solid).x, pixel, shadowing_at(index), point_at_pixel);
        if (frame.reflection_steps > 0u) store_mirror(index, shaded.mirror);
        lit = vec4(shaded.radiance, shaded.alpha);
        if (has(frame.flags, frame_is_depth)) {
            lit = vec4(solid != 0ul ? depth_of(shaded.exit) : 0.0, 0.0, 0.0, 1.0);
        } else if (shaded.unlit) {
            unlit = lit;
            lit = vec4(0.0);
        }
    }

    vec3 behind = lit.rgb + unlit.rgb;
    if (lit.w + unlit.w < 1.0) {
        vec4 bare = vec4(background(pixel), 1.0) * (1.0 - lit.w - unlit.w);
        behind += bare.rgb;
        if (has(frame.flags, frame_shows_environment)) lit += bare;
    }
    if (has(frame.flags, frame_has_glass)) store_lens(index, Lens(behind, vec3(0.0), vec2(0.0), vec2(0.0), 0.0));
    if (needs_resolving(frame.flags, frame.reflection_steps)) {
        frame.shaded.lit.at[index] = lit;
        if (has(frame.flags, frame_has_unlit)) frame.shaded.unlit.at[index] = unlit;
    } else {
        add_to_film(index, lit, unlit);
    }
}
