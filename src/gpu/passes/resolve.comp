// Adds this sample to the film. Where a pixel's mirror or lens shows another part of the picture, that replaces what
// it was shaded with.

#include "gpu/passes/frame.glsl"
#include "gpu/passes/screen.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

const int blur_taps = 16;

// What tracing adds to a mirror's guess. A rough one shares the rays of the neighbours that mirror the same way.
vec3 reflection(ivec2 pixel, Mirror shown) {
    if (shown.depth == 0.0) return vec3(0.0);
    vec4 sum = frame.reflections.at[index_of(pixel)];
    float total = 1.0;
    for (int i = 0; i < 16 && shown.alpha >= sharp_mirror_alpha; ++i) {
        uint other = index_of(pattern_neighbour(pixel, i));
        float step_in_depth = abs(frame.mirrors.at[other].depth - shown.depth) / pixel_size_at(shown.depth);
        float turn = distance(frame.mirrors.at[other].direction, shown.direction) / shown.alpha;
        float weight = saturate(2.0 - step_in_depth / 16.0) * saturate(2.0 - turn);
        if (other == index_of(pixel) || frame.mirrors.at[other].depth == 0.0) continue;
        sum += frame.reflections.at[other] * weight;
        total += weight;
    }
    return shown.weight * (sum.rgb - shown.guess * sum.w) / total;
}

// The same for glass, which can't show what stands in front of it.
vec3 refraction(ivec2 pixel, Lens lens) {
    if (lens.weight == vec3(0.0)) return vec3(0.0);
    float glass = frame.layers.at[frame.first_layers.at[index_of(pixel)] - 1u].nearness;
    vec4 sum = vec4(lens.behind, 1.0) * 1e-6;
    for (int i = 0; i < (lens.blur < 0.5 ? 1 : blur_taps); ++i) {
        // A spiral over a disc, which turns from one sample to the next.
        vec2 around = on_circle(fract(0.618034 * float(i) + 0.7548777 * float(frame.sample_number)));
        ivec2 other = on_screen(ivec2(lens.place + around * (lens.blur * sqrt((float(i) + 0.5) / float(blur_taps)))));
        if (nearness_at(other) < glass) sum += vec4(frame.lenses.at[index_of(other)].behind, 1.0);
    }
    return lens.weight * (sum.rgb / sum.w - lens.behind);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (pixel != on_screen(pixel)) return;
    uint index = index_of(pixel);
    vec4 lit = frame.shaded.at[index];
    if (has(frame.flags, frame_has_reflections))
        lit.rgb = max(lit.rgb + reflection(pixel, frame.mirrors.at[index]), 0.0);
    if (has(frame.flags, frame_has_refraction)) lit.rgb = max(lit.rgb + refraction(pixel, frame.lenses.at[index]), 0.0);
    add_to_film(frame.lit, index, lit);
}
