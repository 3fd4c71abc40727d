// The records that the host and the raster passes share, as both C++ and GLSL. C++ reads it through records.h.

CONSTANT uint most_cascades = 4u;
CONSTANT uint cube_faces = 6u;
CONSTANT uint view_count = 1u + cube_faces;  // The camera's, and then the cascades or one lamp's faces.
CONSTANT uint cluster_bits = 26u;            // A listed cluster has its view above these.

// What triangles are drawn into.
CONSTANT uint target_surfaces = 0u;  // The nearest solid one at each pixel.
CONSTANT uint target_layers = 1u;    // A list at each pixel of the see-through ones in front of that.
CONSTANT uint target_shadows = 2u;   // The nearest depth at each texel of each cascade.
CONSTANT uint target_lamp = 3u;      // The same for each face of a cube around a lamp.
CONSTANT uint target_count = 4u;

// Which clusters are drawn. The late phase keeps its counts after those of the targets.
CONSTANT uint phase_all = 0u;
CONSTANT uint phase_early = 1u;  // Those that showed in the frame before.
CONSTANT uint phase_late = 2u;   // The others that the early ones don't hide.

// The Hi-Z pyramid's texels are 2, 4 and so on pixels wide. One dispatch makes half its levels.
CONSTANT uint pyramid_levels = 8u;

// The view is cut into cells, each with a bit for every lamp.
CONSTANT uvec3 lamp_cells = uvec3(32u, 18u, 32u);

// InstanceRecord::flags.
CONSTANT uint instance_solid = 1u;
CONSTANT uint instance_see_through = 2u;
CONSTANT uint instance_cut_out = 4u;
CONSTANT uint instance_single_sided = 8u;
CONSTANT uint instance_keeps_angles = 16u;
CONSTANT uint instance_has_extras = 32u;
CONSTANT uint instance_filtered = 64u;     // It lets some rays through.
CONSTANT uint instance_extras_cut = 128u;  // Its extras may have a say in where.

// A panorama is blurred for this many even steps of roughness above 0.
CONSTANT uint gloss_levels = 7u;
CONSTANT uint blur_side = 256u;  // The width of the first. They halve down to the next.
CONSTANT uint least_blur_side = 64u;
CONSTANT uint harmonic_count = 18u;
CONSTANT uvec2 sky_size = uvec2(256u, 128u);
CONSTANT uvec2 reflection_probe_size = uvec2(512u, 256u);

// Triangles are numbered over the whole scene, with each instance beginning a new cluster.
struct InstanceRecord {
    Array(VertexRecord) vertices;
    Array(VertexExtraRecord) extras;
    Array(uvec3) triangles;
    Array(ClusterRecord) clusters;
    uint first_cluster;
    uint cluster_count;
    uint material;
    uint flags;
    mat4x3 render_from_mesh;
    mat3 normal_matrix;
    float stretch;  // The most that it lengthens anything.
    float winding;
    uint moment;  // At which it last moved, from where the next two say.
    mat4x3 earlier_from_mesh;
    Array(VertexRecord) earlier_vertices;
    Array(uvec3) source_triangles;  // In the mesh's own order, as rays number them.
};
DECLARE_ARRAY(InstanceRecord, 8);

// One mesh to morph and skin, and the room for the result.
struct DeformJob {
    DeformRecord deform;
    Array(VertexRecord) rest_vertices;
    Array(VertexExtraRecord) rest_extras;
    Array(ClusterRecord) rest_clusters;
    Array(uvec3) triangles;
    Array(VertexRecord) vertices;
    Array(VertexExtraRecord) extras;
    Array(ClusterRecord) clusters;
    uint vertex_count;
    uint extra_count;
    uint cluster_count;
    uint unused;
};
DECLARE_ARRAY(DeformJob, 8);

// A triangle on the screen. Nearness is 1 / depth, or far - depth in an orthographic view: it is linear there.
struct ScreenTriangle {
    ivec2 a;  // In 256ths of a pixel, and clockwise.
    ivec2 b;
    ivec2 c;
    vec3 nearness;
    uint number;
    vec3 paint_a;  // Of a cut-out: U, V and alpha, over w.
    vec3 paint_b;
    vec3 paint_c;
    uint material;  // `none` unless it is a cut-out.
    uint view;
    uint unused;
};
DECLARE_ARRAY(ScreenTriangle, 8);

// One see-through surface at one pixel.
struct Layer {
    float nearness;
    uint number;
    uint next;  // 1 + its index, or 0.
};
DECLARE_ARRAY(Layer, 4);

// passes/packing.glsl says what these two hold.
struct PackedMirror {
    uvec2 direction_and_depth;
    uvec2 weight_and_alpha;
    uvec2 guess;
};
DECLARE_ARRAY(PackedMirror, 8);

struct PackedLens {
    uvec2 behind;
    uvec2 weight_and_blur;
    vec2 place;
    vec2 fringe;
};
DECLARE_ARRAY(PackedLens, 8);

// How much a target asked for. Past a list's room, the host makes more and draws again.
struct Counts {
    uint clusters;
    uint triangles;
    uint large_triangles;
    uint tiles;
    uint layers;
    uint seen;
};
DECLARE_ARRAY(Counts, 4);

// An equirectangular map, and its blurred levels one after another.
struct Panorama {
    Array(vec4) sharp;
    Array(vec4) blurred;
    uvec2 size;
};

struct ReflectionProbeRecord {
    VolumeRecord volume;
    Panorama panorama;
    uint parallax;
    uint unused;
};
DECLARE_ARRAY(ReflectionProbeRecord, 8);

struct FogRecord {
    vec3 colour;
    float density;  // 0 if there is none.
    float base;
    float height;
};

// They look along +X, -X, +Y and so on. Each is a little wider than a right angle, which leaves room for the filter.
SHADING View cube_face(vec3 position, uint face, uint side) {
    vec3 forward = vec3(0.0f);
    vec3 up = vec3(0.0f);
    forward[int(face / 2u)] = face % 2u == 0u ? 1.0f : -1.0f;
    up[int((face / 2u + 1u) % 3u)] = 1.0f;
    return View(position, cross(forward, up), up, forward, vec2(1.0f + 6.0f / float(side)), 1e-5f, 1e3f, 0u);
}

SHADING uint face_toward(vec3 direction) {
    float most = largest(abs(direction));
    uint axis = abs(direction.x) == most ? 0u : abs(direction.y) == most ? 1u : 2u;
    return 2u * axis + (direction[int(axis)] < 0.0f ? 1u : 0u);
}

// Of a picture that has been halved `times` times, rounding up.
SHADING uvec2 halved(uvec2 size, uint times) { return (size + ((1u << times) - 1u)) >> times; }

// Where a level begins, in a row of levels that are each half the one before, from half of `size` on.
SHADING uint first_of_level(uvec2 size, uint level) {
    uint first = 0u;
    for (uint i = 1u; i <= level; ++i) first += halved(size, i).x * halved(size, i).y;
    return first;
}

SHADING uint blur_width(uint level) { return max(blur_side >> level, least_blur_side); }

SHADING uint first_blur_texel(uint level) {
    uint first = 0u;
    for (uint i = 0u; i < level; ++i) first += blur_width(i) * blur_width(i) / 2u;
    return first;
}
