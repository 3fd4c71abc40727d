// Clipping a triangle and finding its pixels, as both C++ and GLSL. C++ reads it through records.h.

CONSTANT int subpixels = 256;
CONSTANT int clip_planes = 5;
CONSTANT int most_corners = 3 + clip_planes;

struct Corner {
    vec4 clip;   // The picture is where x and y are within w. z is the depth.
    vec3 paint;  // Whatever else varies over the triangle.
};

// Triangles are clipped to `guard_band` times the picture's size, which keeps their corners within fixed point.
// It is negative outside. The near plane is last, since the sides leave little for it to cut.
SHADING float inside_plane(int plane, vec4 clip, float near, float guard_band) {
    if (plane == 4) return clip.z - near;
    return guard_band * clip.w + (plane < 2 ? clip.x : clip.y) * ((plane & 1) == 0 ? 1.0f : -1.0f);
}

// Its corners run from `first` on. The other half of the list is room to work in.
struct Polygon {
    Corner corners[2 * most_corners];
    int first;
    int count;
};

// Each edge is cut from its inner end, so two triangles that share it get the same point.
SHADING void clip_polygon(InOut(Polygon) polygon, float near, float guard_band) {
    ROLLED for (int plane = 0; plane < clip_planes; ++plane) {
        int into = most_corners - polygon.first;
        int kept = 0;
        ROLLED for (int i = 0; i < polygon.count; ++i) {
            Corner here = polygon.corners[polygon.first + i];
            Corner next = polygon.corners[polygon.first + (i + 1 < polygon.count ? i + 1 : 0)];
            bool inside = inside_plane(plane, here.clip, near, guard_band) >= 0.0f;
            if (inside && kept < most_corners) polygon.corners[into + kept++] = here;
            if (inside == (inside_plane(plane, next.clip, near, guard_band) >= 0.0f) || kept == most_corners) continue;
            Corner inner = inside ? here : next;
            Corner outer = inside ? next : here;
            float depth = inside_plane(plane, inner.clip, near, guard_band);
            float share = depth / (depth - inside_plane(plane, outer.clip, near, guard_band));
            polygon.corners[into + kept++] =
                Corner(inner.clip + (outer.clip - inner.clip) * share, mix(inner.paint, outer.paint, share));
        }
        polygon.first = into;
        polygon.count = kept;
    }
}

// Twice the area of a triangle whose corners are in subpixels: exact, and positive where it runs clockwise.
SHADING int64_t edge(ivec2 from, ivec2 to, ivec2 point) {
    return int64_t(to.x - from.x) * int64_t(point.y - from.y) - int64_t(to.y - from.y) * int64_t(point.x - from.x);
}

// A centre that lies exactly on an edge belongs to the triangle that has it at its top or left.
SHADING int64_t least_inside(ivec2 from, ivec2 to) {
    return int64_t(to.y < from.y || (to.y == from.y && to.x > from.x) ? 0 : 1);
}

// An edge's test over the pixels from a corner on: the pixel at (x, y) is inside if dot(test, (x, y, 1)) >= 0.
// Holding the constant within 2^30 changes no sign over a tile.
SHADING ivec3 edge_test(ivec2 from, ivec2 to, int64_t at_corner) {
    const int64_t most = int64_t(1 << 30);
    return ivec3(from.y - to.y, to.x - from.x, int(clamp((at_corner - least_inside(from, to)) >> 8, -most, most)));
}

// A sharp mip level, so that thin shapes don't fade away. `blur` is the frame's.
SHADING float cut_out_level(float texels_per_pixel, float blur) {
    return 0.5f * log2(max(texels_per_pixel * square(0.5f * blur), 1e-6f));
}
