// Adds the glow to what is shown, and exposes, grades and tone-maps it into an sRGB picture.

#include "gpu/passes/frame.glsl"
#include "gpu/passes/screen.glsl"
#include "render/raster/text/glow.h"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(pixel, frame.picture_size))) return;
    uint index = pixel.y * frame.picture_size.x + pixel.x;
    vec4 unlit = has(frame.flags, frame_has_unlit) ? frame.shown.unlit.at[index] : vec4(0.0);
    frame.picture.at[index] = developed(pixel, frame.shown.lit.at[index], unlit);
}
