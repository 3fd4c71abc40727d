// Makes the level of the glow that the first argument names. Going down it blurs the one before, and going up, when the
// second is 1, it takes in the one after.

#include "gpu/passes/frame.glsl"
#include "gpu/passes/screen.glsl"
#include "render/raster/text/glow.h"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    uint level = arguments.x;
    uvec2 texel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(texel, glow_size(level)))) return;
    uint index = first_glow_texel(level) + texel.y * glow_size(level).x + texel.x;
    frame.glow.at[index] =
        vec4(arguments.y == 0u ? glow_from_finer(frame.shown.lit, level, texel) : glow_with_coarser(level, texel), 0.0);
}
