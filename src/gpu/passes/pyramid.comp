// Four levels of the Hi-Z pyramid, from the one that the argument names on.

#include "gpu/passes/frame.glsl"
#include "gpu/passes/screen.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

shared float tile[8][8];

float read(uvec2 texel) {
    uvec2 size = halved(frame.size, arguments.x);
    texel = min(texel, size - 1u);
    if (arguments.x == 0u) return nearness_at(ivec2(texel));
    return frame.pyramid.at[first_of_level(frame.size, arguments.x - 1u) + texel.y * size.x + texel.x];
}

void main() {
    uvec2 own = gl_LocalInvocationID.xy;
    uvec2 corner = 2u * gl_GlobalInvocationID.xy;
    float least =
        min(min(read(corner), read(corner + uvec2(1u, 0u))), min(read(corner + uvec2(0u, 1u)), read(corner + 1u)));
    [[unroll]] for (uint i = 0u; i < pyramid_levels / 2u; ++i) {
        uint span = 1u << i;
        bool leads = own % span == uvec2(0u);
        if (leads && i > 0u) {
            uvec2 other = own + span / 2u;
            least = min(min(least, tile[own.y][other.x]), min(tile[other.y][own.x], tile[other.y][other.x]));
        }
        uvec2 texel = gl_GlobalInvocationID.xy >> i;
        uvec2 size = halved(frame.size, arguments.x + i + 1u);
        if (leads) tile[own.y][own.x] = least;
        if (leads && all(lessThan(texel, size)))
            frame.pyramid.at[first_of_level(frame.size, arguments.x + i) + texel.y * size.x + texel.x] = least;
        barrier();
    }
}
