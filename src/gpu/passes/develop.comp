// Adds the glow to what is shown, and exposes, grades and tone-maps it into an sRGB picture.

#include "gpu/passes/frame.glsl"
#include "gpu/passes/screen.glsl"
#include "gpu/passes/glow.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(pixel, frame.picture_size))) return;
    uint index = pixel.y * frame.picture_size.x + pixel.x;
    vec4 lit = frame.shown.lit.at[index];
    if (frame.display.bloom > 0.0) {
        vec3 glow = read_between(frame.glow, 0u, glow_size(0u), 0.5 * (vec2(pixel) + 0.5)).rgb;
        lit.rgb += frame.display.bloom * (glow * lit.w - above_white(lit));
    }
    vec4 unlit = has(frame.flags, frame_has_unlit) ? frame.shown.unlit.at[index] : vec4(0.0);
    frame.picture.at[index] = pack_srgb(develop_pixel(frame.display, lit, unlit));
}
