// Draws the listed tiles of large triangles, each with 32 threads that step over it 8 by 4 pixels at a time.

#include "gpu/passes/target.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

// Whether the corner of `bounds` that is farthest inside an edge is still outside it.
bool misses(ivec2 from, ivec2 to, ivec4 bounds) {
    return edge(from, to, ivec2(to.y < from.y ? bounds.z : bounds.x, to.x > from.x ? bounds.w : bounds.y) * subpixels) <
           0l;
}

void main() {
    uint count = COUNTS.tiles;
    if (count > frame.tile_room || COUNTS.large_triangles > frame.large_triangle_room) return;
    ivec2 offset = ivec2(gl_LocalInvocationID.x & 7u, gl_LocalInvocationID.x >> 3u);
    for (uint i = gl_WorkGroupID.x * gl_WorkGroupSize.y + gl_LocalInvocationID.y; i < count;
         i += gl_NumWorkGroups.x * gl_WorkGroupSize.y) {
        uvec2 tile = frame.tiles.at[i];
        ScreenTriangle t = frame.large_triangles.at[tile.x];
        ivec4 bounds = pixel_bounds(t);
        bounds.xy += ivec2(tile.y & 0xffffu, tile.y >> 16u) * tile_side;
        bounds.zw = min(bounds.zw, bounds.xy + tile_side - 1);
        if (misses(t.a, t.b, bounds) || misses(t.b, t.c, bounds) || misses(t.c, t.a, bounds)) continue;
        Brush brush = make_brush(t);
        for (int y = bounds.y + offset.y; y <= bounds.w; y += 4) {
            for (int x = bounds.x + offset.x; x <= bounds.z; x += 8) draw_pixel(t, brush, ivec2(x, y));
        }
    }
}
