// Shades what each pixel sees, from its nearest see-through layer back to the solid surface or the environment.
// In forward mode the hardware has shaded the solids, and their samples are averaged here.

#include "gpu/passes/shade_point.glsl"

layout(constant_id = 0) const uint forward = 0u;
layout(local_size_x = 8, local_size_y = 8) in;

// A pixel, as it is built up from the front.
struct Stack {
    vec4 lit;
    vec4 unlit;
    Mirror best;
    Lens lens;
    float open;    // The share of the pixel that nothing covers yet.
    vec3 through;  // What the covered share lets through.
};

// The nearest glass at a pixel decides. `far` is the depth of the solid behind it, or 0.
void aim_lens(inout Lens lens, Shaded glass, float far) {
    if (depth_of(glass.exit) > 0.0) lens.place = place_of(glass.exit);
    float pixels_away = far > 0.0 ? (far - glass.mirror.depth) / pixel_size_at(far) : float(frame.size.y);
    lens.blur = min(glass.spread * pixels_away, 0.05 * float(frame.size.y));
}

// Lists are short, so they are searched anew for each layer in place of being sorted.
uint64_t nearest_behind(uint64_t front, uint first_layer, uint64_t solid) {
    uint64_t nearest = solid;
    for (uint next = first_layer; next != 0u;) {
        Layer layer = frame.layers.at[next - 1u];
        uint64_t key = packUint2x32(uvec2(layer.number, floatBitsToUint(layer.nearness)));
        if (key < front) nearest = max(nearest, key);
        next = layer.next;
    }
    return nearest;
}

// Something that covers `share` of what is left of the pixel.
void add_radiance(inout Stack stack, vec3 radiance, bool unlit, float share) {
    vec4 covering = vec4(radiance, 1.0) * (stack.open * share);
    stack.lit += vec4(radiance * stack.through * share, 0.0) + (unlit ? vec4(0.0) : covering);
    if (unlit) stack.unlit += covering;
}

void add_mirror(inout Stack stack, Mirror shown, float share) {
    shown.weight *= (stack.through + stack.open) * share;
    if (largest(shown.weight) > largest(stack.best.weight)) stack.best = shown;
}

// The same for a part of the last thing that the pixel sees.
void add_backing(inout Stack stack, vec3 radiance, bool unlit, float share) {
    add_radiance(stack, radiance, unlit, share);
    stack.lens.behind += radiance * share;
    stack.lens.weight = stack.through;
}

// Gives the share of the samples that nothing covers.
float add_samples(inout Stack stack, ivec2 pixel) {
    uint bare = 0u;
    for (int i = 0; i < int(frame.msaa); ++i) {
        uvec2 found = texelFetch(multisampled, pixel, i).xy;
        if (found == bare_sample) {
            ++bare;
        } else {
            add_backing(stack, unpack_radiance(found), has(found.y, sample_is_unlit), 1.0 / float(frame.msaa));
        }
    }
    if (frame.reflection_steps > 0u) add_mirror(stack, load_mirror(index_of(pixel)), 1.0);
    return float(bare) / float(frame.msaa);
}

vec3 background(ivec2 pixel) {
    CameraRay ray = ray_at(pixel);
    vec3 radiance = backdrop_at(ray.direction);
    if (has(frame.flags, frame_is_probe)) radiance = without_sun(radiance);
    if (frame.clouds.steps > 0u) {
        vec4 cover = read_between(frame.cloud_cover, 0u, halved(frame.size, 1u), 0.5 * (vec2(pixel) + 0.5));
        radiance = cover.rgb + radiance * cover.w;
    }
    vec4 fog = fog_along(ray, 1e9);
    return fog.rgb + radiance * fog.w;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (pixel != on_screen(pixel)) return;
    uint index = index_of(pixel);
    uint64_t solid = frame.surfaces.at[index];
    uint first_layer = has(frame.flags, frame_has_layers) ? frame.first_layers.at[index] : 0u;
    if ((solid != 0ul || first_layer != 0u) && frame.counts.at[0].seen == 0u) frame.counts.at[0].seen = 1u;

    Stack stack =
        Stack(vec4(0.0), vec4(0.0), no_mirror, Lens(vec3(0.0), vec3(0.0), vec2(pixel) + 0.5, 0.0), 1.0, vec3(0.0));
    for (uint64_t key = ~0ul; key != solid && stack.open + largest(stack.through) > 0.0;) {
        key = nearest_behind(key, first_layer, solid);
        if (key == 0ul || (forward != 0u && key == solid)) break;
        Shaded shaded = shade(unpackUint2x32(key).x, pixel);
        if (has(frame.flags, frame_is_depth)) {
            if (shaded.alpha < 0.5) continue;
            stack.lit.x = shaded.mirror.depth;
            break;
        }
        add_mirror(stack, shaded.mirror, shaded.alpha);
        if (key == solid) {
            add_backing(stack, shaded.radiance, shaded.unlit, 1.0);
            break;
        }
        add_radiance(stack, shaded.radiance, shaded.unlit, shaded.alpha);
        if (stack.through == vec3(0.0) && shaded.transmittance != vec3(0.0))
            aim_lens(stack.lens, shaded, depth_at(pixel));
        stack.through = mix(stack.through, (stack.through + stack.open) * shaded.transmittance, shaded.alpha);
        stack.open *= 1.0 - shaded.alpha;
    }
    float bare = solid == 0ul ? 1.0 : forward != 0u ? add_samples(stack, pixel) : 0.0;
    if (!has(frame.flags, frame_shows_environment)) stack.open = 0.0;
    if (bare > 0.0 && !has(frame.flags, frame_is_depth)) add_backing(stack, background(pixel), false, bare);

    if (frame.reflection_steps > 0u) store_mirror(index, stack.best);
    if (has(frame.flags, frame_has_refraction)) store_lens(index, stack.lens);
    if (has(frame.flags, frame_has_unlit)) add_to_film(frame.film.unlit, index, stack.unlit);
    if (frame.reflection_steps > 0u || has(frame.flags, frame_has_refraction)) {
        frame.shaded.at[index] = stack.lit;
    } else {
        add_to_film(frame.film.lit, index, stack.lit);
    }
}
