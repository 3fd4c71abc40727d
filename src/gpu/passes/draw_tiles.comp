// Draws the listed tiles of large triangles, each with 32 threads that step over it 8 by 4 pixels at a time.

#include "gpu/passes/target.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

// Whether the pixel that is farthest inside an edge is still outside it.
bool misses(ivec3 test, ivec2 last) { return inside(test, last * ivec2(greaterThan(test.xy, ivec2(0)))) < 0; }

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
        ivec2 last = min(bounds.zw - bounds.xy, tile_side - 1);
        Brush brush = make_brush(t, bounds.xy);
        if (misses(brush.tests[0], last) || misses(brush.tests[1], last) || misses(brush.tests[2], last)) continue;
        for (int y = offset.y; y <= last.y; y += 4) {
            for (int x = offset.x; x <= last.x; x += 8) draw_pixel(t, brush, ivec2(x, y));
        }
    }
}
