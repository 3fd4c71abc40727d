// Chooses one surface for each pixel from the prepass's samples, for the passes that work on the screen: the nearest
// that covers the pixel's centre, or else the nearest.

#include "gpu/passes/lighting.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (pixel != on_screen(pixel)) return;
    uint64_t best = 0ul;
    for (int i = 0; i < int(frame.msaa); ++i) {
        uvec2 found = texelFetch(multisampled, pixel, i).xy;
        if (found != bare_sample) best = max(best, packUint2x32(found));
    }
    frame.surfaces.at[index_of(pixel)] = best & ~(uint64_t(sample_covers_centre) << 32);
    if (frame.reflection_steps > 0u) store_mirror(index_of(pixel), no_mirror());
}
