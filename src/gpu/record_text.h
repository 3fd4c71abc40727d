// The records that the host and the GPU's raster passes share, as both C++ and GLSL. C++ reads it through records.h.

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

CONSTANT uvec2 sky_size = uvec2(256u, 128u);
CONSTANT uvec2 reflection_probe_size = uvec2(512u, 256u);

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

struct ReflectionProbeRecord {
    VolumeRecord volume;
    Panorama panorama;
    uint parallax;
    uint unused;
};
DECLARE_ARRAY(ReflectionProbeRecord, 8);
