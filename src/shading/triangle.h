// A point on a triangle, with all that a material reads there.

// One set of texture coordinates at a point, and how it changes along the triangle's two edges.
struct UvSet {
    Vec2 at;
    Vec2 edge1;
    Vec2 edge2;
};

struct SurfacePoint {
    Vec3 position;
    Vec3 edge1;
    Vec3 edge2;
    Vec3 face_normal;  // Unit, toward the front.
    Vec3 normal;       // Unit and interpolated, toward the front.
    Vec4 tangent;      // Zero where the mesh has none.
    Vec4 colour;
    UvSet uv0;
    UvSet uv1;
    Vec2 footprint_x;  // Two sides of the area that a texture is averaged over, in barycentric steps.
    Vec2 footprint_y;
};

SHADING UvSet uv_set(Vec2 a, Vec2 b, Vec2 c, Vec2 barycentric) {
    return UvSet(a + (b - a) * barycentric.x + (c - a) * barycentric.y, b - a, c - a);
}

// The vertices are in render space. `winding` is -1 where their transform mirrors them, and else 1.
SHADING SurfacePoint point_on_triangle(In(VertexRecord) a, In(VertexRecord) b, In(VertexRecord) c, Vec2 barycentric,
                                       Float winding) {
    SurfacePoint point;
    point.edge1 = b.position - a.position;
    point.edge2 = c.position - a.position;
    point.position = a.position + (point.edge1 * barycentric.x + point.edge2 * barycentric.y);
    // The factor keeps the square of a tiny triangle's area from underflowing.
    point.face_normal = unit_or(cross(point.edge1, point.edge2) * (winding * 1e6f), Vec3(0.0f, 1.0f, 0.0f));
    Vec3 normal = unit_or(a.normal + (b.normal - a.normal) * barycentric.x + (c.normal - a.normal) * barycentric.y,
                          point.face_normal);
    point.normal = normal * sign_of(dot(normal, point.face_normal));
    point.tangent = Vec4(0.0f);
    point.colour = Vec4(1.0f);
    point.uv0 = uv_set(a.uv, b.uv, c.uv, barycentric);
    point.uv1 = UvSet(Vec2(0.0f), Vec2(0.0f), Vec2(0.0f));
    point.footprint_x = Vec2(0.0f);
    point.footprint_y = Vec2(0.0f);
    return point;
}

// It leaves the tangent in the space that the vertices give it in.
SHADING void add_extras(InOut(SurfacePoint) point, In(VertexExtraRecord) a, In(VertexExtraRecord) b,
                        In(VertexExtraRecord) c, Vec2 barycentric) {
    point.tangent = a.tangent + (b.tangent - a.tangent) * barycentric.x + (c.tangent - a.tangent) * barycentric.y;
    point.colour = a.colour + (b.colour - a.colour) * barycentric.x + (c.colour - a.colour) * barycentric.y;
    point.uv1 = uv_set(a.uv, b.uv, c.uv, barycentric);
}

// The footprint of a round ray, `width` across. It is held within the triangle's own size, so that a
// coarse level can't bring in another part of a texture atlas.
SHADING void set_round_footprint(InOut(SurfacePoint) point, Float width) {
    Float length1 = length(point.edge1);
    Float along = dot(point.edge1, point.edge2) / max(length1, Float(1e-18f));
    Float height = max(safe_sqrt(dot(point.edge2, point.edge2) - along * along), Float(1e-18f));
    Float held = min(width, min(length1, height));
    Float step1 = held / max(length1, Float(1e-18f));
    point.footprint_x = Vec2(step1, 0.0f);
    point.footprint_y = Vec2(-along * step1, held) / height;
}

// How far off the surface a ray must start so that rounding can't bring it back: a few units in the last
// place of the coordinates along the normal, and of the triangle's size.
SHADING Float surface_margin(Vec3 position, Vec3 edge1, Vec3 edge2, Vec3 face_normal) {
    Vec3 extent = abs(edge1) + abs(edge2);
    return 4e-7f * dot(abs(position) + extent, abs(face_normal)) + 3e-7f * largest(extent) + 1e-12f;
}

// How far the curved surface that the vertex normals describe lies in front of the flat triangle
// (after Hanika, "Hacking the Shadow Terminator", 2021). The normals are unit or zero.
SHADING Float bulge(In(SurfacePoint) point, In(VertexRecord) a, In(VertexRecord) b, In(VertexRecord) c,
                    Vec2 barycentric) {
    Float sunk_a = dot(a.position - point.position, a.normal) * dot(a.normal, point.face_normal);
    Float sunk_b = dot(b.position - point.position, b.normal) * dot(b.normal, point.face_normal);
    Float sunk_c = dot(c.position - point.position, c.normal) * dot(c.normal, point.face_normal);
    return sunk_a + (sunk_b - sunk_a) * barycentric.x + (sunk_c - sunk_a) * barycentric.y;
}

// All that a tracer knows of where a ray ended.
struct HitPoint {
    SurfacePoint point;
    MaterialRecord material;
    Float margin;  // How far off the surface a ray must start.
    Float bulge;
    Uint trail;  // In the light tree, or `none`.
};

// A sun or a lamp would draw each facet's edge along the terminator. There, its shadow rays start this much higher, on
// the curved surface. `height` is the light's cosine from the face.
SHADING Float terminator_lift(Float curve, Float height) { return curve * saturate(2.0f - 10.0f * height); }
