// Brings the film to the picture's size under a tent filter, and blends it with what was shown before. While anything
// changes, that is held to the colours now around the pixel (Karis, "High Quality Temporal Supersampling", 2014).

#include "gpu/passes/frame.glsl"
#include "gpu/passes/screen.glsl"
#include "gpu/passes/visible_point.glsl"
#include "gpu/passes/motion.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

vec4 catmull_rom(float t) {
    return 0.5 * vec4(t * (t * (2.0 - t) - 1.0), t * t * (3.0 * t - 5.0) + 2.0, t * (t * (4.0 - 3.0 * t) + 1.0),
                      t * t * (t - 1.0));
}

// It leaves out the four corners, which weigh next to nothing.
vec4 read_sharply(vec4Array image, vec2 place) {
    vec2 corner = floor(place - 0.5);
    vec4 across = catmull_rom(place.x - 0.5 - corner.x);
    vec4 down = catmull_rom(place.y - 0.5 - corner.y);
    vec4 sum = vec4(0.0);
    float total = 0.0;
    [[unroll]] for (int i = 0; i < 16; ++i) {
        if ((i & 3) % 3 == 0 && (i >> 2) % 3 == 0) continue;
        sum += read_within(image, 0u, frame.picture_size, ivec2(corner) + ivec2(i & 3, i >> 2) - 1) *
               (across[i & 3] * down[i >> 2]);
        total += across[i & 3] * down[i >> 2];
    }
    return max(sum / total, 0.0);
}

// `place` is among the film's samples, and `before` among the picture's pixels.
vec4 blend(vec4Array film, vec4Array history, vec2 place, vec2 before, float history_share, float exposure) {
    vec4 now = vec4(0.0);
    vec4 low = vec4(1e38);
    vec4 high = vec4(0.0);
    [[unroll]] for (int i = 0; i < 9; ++i) {
        ivec2 other = ivec2(floor(place)) + ivec2(i % 3, i / 3) - 1;
        vec4 value = read_within(film, 0u, frame.size, other);
        vec2 tent = max(1.0 - abs(vec2(other) + 0.5 - place), 0.0);
        now += value * (tent.x * tent.y);
        low = min(low, value);
        high = max(high, value);
    }
    if (history_share == 0.0) return now;
    vec4 old = read_sharply(history, before);
    if (!has(frame.flags, frame_clamps_history)) return mix(now, old, history_share);
    old = clamp(old, low, high);
    // Each counts for less the brighter it is, or a spark would flicker.
    vec2 weights =
        vec2(1.0 - history_share, history_share) / (1.0 + exposure * vec2(luminance(now.rgb), luminance(old.rgb)));
    return mix(now, old, weights.y / (weights.x + weights.y));
}

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(pixel, frame.picture_size))) return;
    vec2 size = vec2(frame.picture_size);
    vec2 place = (vec2(pixel) + 0.5) * (vec2(frame.size) / size) - frame.jitter;
    vec2 before = vec2(pixel) + 0.5;
    float history_share = frame.history_share;
    if (history_share > 0.0 && has(frame.flags, frame_clamps_history)) {
        vec2 moved = motion_around(on_screen(ivec2(place))) * size;
        before += moved;
        // History that is resampled each frame grows soft, so less of it is kept.
        history_share *= 1.0 - 0.12 * saturate(length(moved));
        if (!(before == clamp(before, vec2(0.0), size))) history_share = 0.0;
    }
    uint index = pixel.y * frame.picture_size.x + pixel.x;
    frame.shown.lit.at[index] =
        blend(frame.film.lit, frame.history.lit, place, before, history_share, frame.display.exposure);
    if (has(frame.flags, frame_has_unlit))
        frame.shown.unlit.at[index] = blend(frame.film.unlit, frame.history.unlit, place, before, history_share, 0.0);
}
