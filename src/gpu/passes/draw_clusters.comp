// A thread for each triangle of the listed clusters. It draws a small one itself, and lists a large one as tiles.

#include "gpu/passes/target.glsl"

layout(local_size_x = 64) in;

const int most_small_pixels = 256;
const int most_small_layer_pixels = 48;
const int most_small_cut_out_pixels = 128;

const float guard_band = 2.0;

uint outside_planes(uint view, vec4 clip) {
    uint planes = 0u;
    [[unroll]] for (int plane = 0; plane < clip_planes; ++plane)
        planes |= inside_plane(plane, clip, frame.views[view].near, guard_band) >= 0.0 ? 0u : 1u << plane;
    return planes;
}

void project(uint view, Corner corner, out ivec2 point, out float nearness, out vec3 paint) {
    precise float inverse_w = is_orthographic(view) ? 1.0 : 1.0 / max(corner.clip.w, frame.views[view].near);
    vec2 half_size = vec2(target_size()) * (0.5 * subpixels);
    vec2 middle = half_size - (0.5 + (is_shadow ? vec2(0.0) : frame.jitter)) * subpixels;
    precise vec2 place = clamp(corner.clip.xy * inverse_w, -2.0 * guard_band, 2.0 * guard_band) * half_size + middle;
    point = ivec2(roundEven(place));
    nearness = is_orthographic(view) ? frame.views[view].far - corner.clip.z : inverse_w;
    paint = corner.paint * inverse_w;
}

// `facing` is the sign of the area of a face that shows, or 0 if both do.
void draw_triangle(ScreenTriangle t, Corner a, Corner b, Corner c, float facing) {
    project(t.view, a, t.a, t.nearness.x, t.paint_a);
    project(t.view, b, t.b, t.nearness.y, t.paint_b);
    project(t.view, c, t.c, t.nearness.z, t.paint_c);
    ivec4 bounds = pixel_bounds(t);
    ivec2 size = bounds.zw - bounds.xy + 1;
    int64_t area = edge(t.a, t.b, t.c);
    if (min(size.x, size.y) <= 0 || area == 0l || (area < 0l ? facing > 0.0 : facing < 0.0)) return;
    if (area < 0l)
        t = ScreenTriangle(t.a, t.c, t.b, t.nearness.xzy, t.number, t.paint_a, t.paint_c, t.paint_b, t.material, t.view,
                           0u);

    // Its whole extent counts, since the edge tests of a long one would overflow.
    vec2 extent = vec2(max(t.a, max(t.b, t.c)) - min(t.a, min(t.b, t.c))) / subpixels + 1.0;
    if (extent.x * extent.y <= (target == target_layers ? most_small_layer_pixels
                                : t.material == none    ? most_small_pixels
                                                        : most_small_cut_out_pixels)) {
        Brush brush = make_brush(t, bounds.xy);
        for (ivec2 offset = ivec2(0); offset.y < size.y;
             offset = offset.x + 1 < size.x ? offset + ivec2(1, 0) : ivec2(0, offset.y + 1)) {
            draw_pixel(t, brush, offset);
        }
        return;
    }
    uvec2 tiles = uvec2(size + tile_side - 1) / tile_side;
    uint count = tiles.x * tiles.y;
    uint index = atomicAdd(COUNTS.large_triangles, 1u);
    uint first = atomicAdd(COUNTS.tiles, count);
    if (index >= frame.large_triangle_room || first + count > frame.tile_room) return;
    frame.large_triangles.at[index] = t;
    for (uint y = 0u; y < tiles.y; ++y) {
        for (uint x = 0u; x < tiles.x; ++x) frame.tiles.at[first++] = uvec2(index, x | y << 16u);
    }
}

void draw_clipped(ScreenTriangle t, Corner a, Corner b, Corner c, float facing) {
    Polygon polygon;
    polygon.corners[0] = a;
    polygon.corners[1] = b;
    polygon.corners[2] = c;
    polygon.first = 0;
    polygon.count = 3;
    clip_polygon(polygon, frame.views[t.view].near, guard_band);
    [[dont_unroll]] for (int i = polygon.first + 2; i < polygon.first + polygon.count; ++i)
        draw_triangle(t, polygon.corners[polygon.first], polygon.corners[i - 1], polygon.corners[i], facing);
}

void draw_cluster(uint listed) {
    uint cluster = listed & (1u << cluster_bits) - 1u;
    uint owner = frame.cluster_owners.at[cluster];
    uint own = (cluster - frame.instances.at[owner].first_cluster) * cluster_triangles + gl_LocalInvocationID.x;
    uvec3 corners = frame.instances.at[owner].triangles.at[own];
    if (corners.x == corners.y) return;

    uint flags = frame.instances.at[owner].flags;
    bool cut_out = target != target_layers && has(flags, instance_cut_out);
    ScreenTriangle t;
    t.view = is_shadow ? listed >> cluster_bits : 0u;
    t.number = cluster * cluster_triangles + gl_LocalInvocationID.x;
    t.material = cut_out ? frame.instances.at[owner].material : none;
    t.unused = 0u;
    Corner a = load_corner(t.view, is_orthographic(t.view), owner, corners.x, cut_out);
    Corner b = load_corner(t.view, is_orthographic(t.view), owner, corners.y, cut_out);
    Corner c = load_corner(t.view, is_orthographic(t.view), owner, corners.z, cut_out);

    // With y down, a front face runs anticlockwise. Both faces cast shadows.
    float facing = !is_shadow && has(flags, instance_single_sided) ? -frame.instances.at[owner].winding : 0.0;
    uvec3 outside =
        uvec3(outside_planes(t.view, a.clip), outside_planes(t.view, b.clip), outside_planes(t.view, c.clip));
    if (outside == uvec3(0u)) {
        draw_triangle(t, a, b, c, facing);
    } else if ((outside.x & outside.y & outside.z) == 0u) {
        draw_clipped(t, a, b, c, facing);
    }
}

// The test comes last in the loop. Lavapipe runs the rest of a loop's body after every thread has left it, and there
// it still follows the addresses that all threads share.
void main() {
    uint count = COUNTS.clusters;
    uint i = gl_WorkGroupID.x;
    if (i >= count) return;
    do {
        draw_cluster(frame.visible_clusters.at[i]);
        i += gl_NumWorkGroups.x;
    } while (i < count);
}
