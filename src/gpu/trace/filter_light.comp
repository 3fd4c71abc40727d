// One step of blurring the light over each surface, with taps as many pixels apart as 2 to the first argument. The
// second says that it is the last. Before them, a variant of this estimates the variance of each pixel.

#include "gpu/passes/frame.glsl"
#include "gpu/passes/screen.glsl"
#include "gpu/trace/demodulate.glsl"
#include "gpu/trace/surfaces.glsl"

layout(constant_id = 0) const uint estimates = 0u;
layout(local_size_x = 8, local_size_y = 8) in;

// Light that differs by this many deviations counts for 1 / e.
const float tolerated_deviations = 4.0;

// The logarithm of how well a neighbour that is `pixels` away lies on the same surface.
float likeness(Seen own, float slope, ivec2 other, float pixels) {
    Seen seen = unpack_seen(frame.denoise.now.surfaces.at[index_of(other)]);
    vec4 turn = seen.normal - own.normal;
    return seen.depth == 0.0 ? -100.0
                             : -abs(seen.depth - own.depth) / (slope * (pixels + 1.0)) - 12.0 * dot(turn, turn);
}

vec4 estimate(ivec2 pixel, Seen own, float slope) {
    vec4 light = frame.denoise.now.light.at[index_of(pixel)];
    vec3 sum = vec3(0.0, 0.0, 1e-20);
    [[unroll]] for (int i = 0; i < 25; ++i) {
        ivec2 offset = ivec2(i % 5, i / 5) - 2;
        ivec2 other = on_screen(pixel + offset);
        sum += vec3(frame.denoise.now.moments.at[index_of(other)], 1.0) *
               exp(likeness(own, slope, other, length(vec2(offset))));
    }
    sum.xy /= sum.z;
    // A few samples that all found nothing don't show that there is nothing.
    float doubt = square(1.0 / (frame.job.exposure * light.w * light.w));
    return vec4(light.rgb, (max(sum.y - sum.x * sum.x, 0.0) + 0.01 * doubt) / light.w);
}

vec4 blur(ivec2 pixel, Seen own, float slope, uint first) {
    const float taps[3] = float[](1.0, 2.0 / 3.0, 1.0 / 6.0);
    vec4 middle = frame.denoise.filtered.at[first + index_of(pixel)];
    float strictness = 1.0 / (tolerated_deviations * sqrt(middle.w) + 1e-20);
    int stride = 1 << arguments.x;
    vec4 sum = middle;
    float total = 1.0;
    [[unroll]] for (int i = 0; i < 25; ++i) {
        ivec2 offset = ivec2(i % 5, i / 5) - 2;
        ivec2 other = pixel + offset * stride;
        if (i == 12 || other != on_screen(other)) continue;
        vec4 light = frame.denoise.filtered.at[first + index_of(other)];
        float weight = taps[abs(offset.x)] * taps[abs(offset.y)] *
                       exp(likeness(own, slope, other, length(vec2(offset)) * float(stride)) -
                           abs(luminance(light.rgb - middle.rgb)) * strictness);
        sum += light * vec4(weight, weight, weight, weight * weight);
        total += weight;
    }
    return sum / vec4(total, total, total, total * total);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (pixel != on_screen(pixel)) return;
    uint index = index_of(pixel);
    Seen own = unpack_seen(frame.denoise.now.surfaces.at[index]);
    float slope = depth_slope(pixel) + pixel_size_at(own.depth) + 1e-20;
    uint pixels = frame.size.x * frame.size.y;
    if (estimates != 0u) {
        frame.denoise.filtered.at[index] = estimate(pixel, own, slope);
        return;
    }
    uint first = arguments.x % 2u * pixels;
    vec4 light = own.depth > 0.0 ? blur(pixel, own, slope, first) : frame.denoise.filtered.at[first + index];
    if (arguments.y == 0u) {
        frame.denoise.filtered.at[pixels - first + index] = light;
        return;
    }
    float coverage = frame.traced.lit.at[index].w;
    Modulation modulation = film_modulation(index);
    vec3 radiance = light.rgb * modulation.factor + modulation.glow;
    frame.film.lit.at[index] = coverage > 0.0 ? vec4(radiance, coverage) : vec4(0.0);
}
