// Adds this sample to the film. Where a pixel's mirror or lens shows another part of the picture, that replaces what
// it was shaded with.

#include "gpu/passes/lighting.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// What tracing adds to a mirror's guess. A rough one shares the rays of the neighbours that mirror the same way.
vec3 reflection(ivec2 pixel, Mirror shown) {
    if (shown.depth == 0.0) return vec3(0.0);
    if (has_own_ray(shown)) return shown.weight * (frame.reflections.at[own_ray_index(pixel)].rgb - shown.guess);
    const int own = 5;
    bool sharp = shown.alpha < sharp_mirror_alpha;
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int i = sharp ? own : 0; i < (sharp ? own + 1 : 16); ++i) {
        ivec2 cell = pattern_neighbour(pixel, i, frame.reflection_halvings);
        Mirror other = load_mirror(index_of(cell << frame.reflection_halvings));
        if (other.depth == 0.0) continue;
        float step_in_depth = abs(other.depth - shown.depth) / pixel_size_at(shown.depth);
        float turn = distance(other.direction, shown.direction) / (i == own ? max(shown.alpha, 0.1) : shown.alpha);
        float weight = saturate(2.0 - step_in_depth / 16.0) * saturate(2.0 - turn);
        sum += frame.reflections.at[grid_index(cell, frame.reflection_halvings)] * weight;
        total += weight;
    }
    return shown.weight * (sum.rgb - shown.guess * sum.w) / max(total, 1e-3);
}

vec3 behind_glass(uint index) { return load_lens(index).behind; }

#include "render/raster/text/refraction.h"

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (pixel != on_screen(pixel)) return;
    uint index = index_of(pixel);
    vec4 lit = frame.shaded.lit.at[index];
    if (frame.reflection_steps > 0u) lit.rgb = max(lit.rgb + reflection(pixel, load_mirror(index)), 0.0);
    if (has(frame.flags, frame_has_refraction) && load_lens(index).weight != vec3(0.0)) {
        float glass = frame.layers.at[frame.first_layers.at[index] - 1u].nearness;
        lit.rgb = max(lit.rgb + refraction(load_lens(index), glass), 0.0);
    }
    add_to_film(index, lit, has(frame.flags, frame_has_unlit) ? frame.shaded.unlit.at[index] : vec4(0.0));
}
