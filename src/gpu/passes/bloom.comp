// Makes the level of the glow that the first argument names. Going down it blurs the one before, and going up, when the
// second is 1, it takes in the one after.

#include "gpu/passes/frame.glsl"
#include "gpu/passes/screen.glsl"
#include "gpu/passes/glow.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// Of the light that reaches a level, the share that goes on to the wider ones.
const float onward = 0.7;

vec3 from_finer(uint level, ivec2 texel) {
    const vec4 weights = vec4(1.0, 3.0, 3.0, 1.0) / 8.0;
    vec4Array finer = level == 0u ? frame.shown.lit : frame.glow;
    uint first = first_glow_texel(max(level, 1u) - 1u);
    vec3 sum = vec3(0.0);
    [[unroll]] for (int i = 0; i < 16; ++i) {
        vec4 value = read_within(finer, first, halved(frame.picture_size, level), 2 * texel + ivec2(i & 3, i >> 2) - 1);
        sum += (level == 0u ? above_white(value) : value.rgb) * (weights[i & 3] * weights[i >> 2]);
    }
    return sum;
}

// By a quadratic B-spline.
vec3 from_coarser(uint level, ivec2 texel) {
    const vec3 weights = vec3(9.0, 22.0, 1.0) / 32.0;
    ivec2 away = 1 - 2 * (texel & 1);
    uint first = first_glow_texel(level + 1u);
    vec3 sum = vec3(0.0);
    [[unroll]] for (int i = 0; i < 9; ++i) {
        ivec2 other = texel / 2 + away * (ivec2(i % 3, i / 3) - 1);
        sum += read_within(frame.glow, first, glow_size(level + 1u), other).rgb * (weights[i % 3] * weights[i / 3]);
    }
    return sum;
}

void main() {
    uint level = arguments.x;
    uvec2 texel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(texel, glow_size(level)))) return;
    uint index = first_glow_texel(level) + texel.y * glow_size(level).x + texel.x;
    frame.glow.at[index] =
        vec4(arguments.y == 0u ? from_finer(level, ivec2(texel))
                               : mix(frame.glow.at[index].rgb, from_coarser(level, ivec2(texel)), onward),
             0.0);
}
