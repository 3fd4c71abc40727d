// The records that the host and the raster passes share, as both C++ and GLSL. C++ reads it through records.h.

CONSTANT uint cascade_count = 4u;
CONSTANT uint view_count = 1u + cascade_count;  // The camera's is first.
CONSTANT uint cluster_bits = 26u;               // A listed cluster has its view above these.

// What triangles are drawn into.
CONSTANT uint target_surfaces = 0u;  // The nearest solid one at each pixel.
CONSTANT uint target_layers = 1u;    // A list at each pixel of the see-through ones in front of that.
CONSTANT uint target_shadows = 2u;   // The nearest depth at each texel of each cascade.
CONSTANT uint target_count = 3u;

// InstanceRecord::flags.
CONSTANT uint instance_solid = 1u;
CONSTANT uint instance_see_through = 2u;
CONSTANT uint instance_cut_out = 4u;
CONSTANT uint instance_single_sided = 8u;
CONSTANT uint instance_keeps_angles = 16u;
CONSTANT uint instance_has_extras = 32u;

// FrameRecord::flags.
CONSTANT uint frame_shows_environment = 1u;
CONSTANT uint frame_is_matte = 2u;
CONSTANT uint frame_is_depth = 4u;
CONSTANT uint frame_has_shadows = 8u;
CONSTANT uint frame_has_layers = 16u;

// The environment is blurred for this many even steps of roughness above 0, and then for diffuse light.
CONSTANT uint gloss_levels = 7u;
CONSTANT uint blur_side = 256u;  // The width of the first. They halve down to the next.
CONSTANT uint least_blur_side = 64u;

// Triangles are numbered over the whole scene, with each instance beginning a new cluster.
struct InstanceRecord {
    Array(VertexRecord) vertices;
    Array(VertexExtraRecord) extras;
    Array(uvec3) triangles;
    Array(ClusterRecord) clusters;
    uint first_cluster;
    uint triangle_count;
    uint material;
    uint flags;
    mat4x3 render_from_mesh;
    mat3 normal_matrix;
    float stretch;  // The most that it lengthens anything.
    float winding;
    uint unused;
};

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

// One see-through surface at one pixel.
struct Layer {
    float nearness;
    uint number;
    uint next;  // 1 + its index, or 0.
};

// How much a target asked for. Past a list's room, the host makes more and draws again.
struct Counts {
    uint clusters;
    uint triangles;
    uint large_triangles;
    uint tiles;
    uint layers;
    uint seen;
};

struct FrameRecord {
    Tables tables;
    Array(InstanceRecord) instances;
    Array(uint) cluster_owners;
    Array(vec4) blurred_environment;
    Array(Counts) counts;  // For each target.
    Array(uint) visible_clusters;
    Array(ScreenTriangle) large_triangles;
    Array(uvec2) tiles;
    Array(uint64_t) surfaces;  // Nearness above the triangle's number, or 0.
    Array(uint) first_layers;
    Array(Layer) layers;
    Array(uint) shadows;
    Array(vec4) lit;
    Array(vec4) unlit;
    Array(uint) picture;
    Display display;
    View views[view_count];
    uvec2 size;
    vec2 jitter;  // Of this sample from the pixel's centre.
    uint shadow_size;
    uint stale_cascades;  // A bit for each that this frame draws.
    uint cluster_count;
    uint large_triangle_room;
    uint tile_room;
    uint layer_room;
    uint flags;
    float share;                // This sample's, of the film so far.
    float blur;                 // The share of a pixel that textures are averaged over.
    float environment_ceiling;  // On luminance. The light above it is drawn as a sun.
};
