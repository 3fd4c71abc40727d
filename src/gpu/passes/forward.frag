// Shades the solid fragments that the prepass found nearest.

#include "gpu/passes/shade_point.glsl"
#include "gpu/passes/fragment.glsl"

layout(early_fragment_tests) in;

void main() {
    if (is_left_out()) discard;
    ivec2 pixel = on_screen(ivec2(gl_FragCoord.xy));
    Shaded shaded = shade(triangle.x, pixel, by_maps(), point_of_solid);
    written = pack_radiance(shaded.radiance) | uvec2(0u, shaded.unlit ? sample_is_unlit : 0u);
    if (frame.reflection_steps > 0u && unpackUint2x32(frame.surfaces.at[index_of(pixel)]).x == triangle.x)
        store_mirror(index_of(pixel), shaded.mirror);
}
