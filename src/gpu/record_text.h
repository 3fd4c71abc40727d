// The records that the host and the raster passes share, as both C++ and GLSL. C++ reads it through records.h.

CONSTANT uint cascade_count = 4u;
CONSTANT uint cube_faces = 6u;
CONSTANT uint view_count = 1u + cube_faces;  // The camera's, and then the cascades or one lamp's faces.
CONSTANT uint cluster_bits = 26u;            // A listed cluster has its view above these.

// What triangles are drawn into.
CONSTANT uint target_surfaces = 0u;  // The nearest solid one at each pixel.
CONSTANT uint target_layers = 1u;    // A list at each pixel of the see-through ones in front of that.
CONSTANT uint target_shadows = 2u;   // The nearest depth at each texel of each cascade.
CONSTANT uint target_lamp = 3u;      // The same for each face of a cube around a lamp.
CONSTANT uint target_count = 4u;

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
CONSTANT uint frame_has_occlusion = 32u;
CONSTANT uint frame_has_reflections = 64u;
CONSTANT uint frame_has_refraction = 128u;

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

// Below the first width a reflection is one ray, and above the second it is too blurred to be worth tracing.
CONSTANT float sharp_mirror_alpha = 0.008f;
CONSTANT float most_mirror_alpha = 0.3f;

// The glossiest thing that a pixel shows.
struct Mirror {
    vec3 direction;
    float depth;  // 0 if there is nothing to trace.
    vec3 weight;
    float alpha;
    vec3 guess;  // The radiance that it was shaded with.
};

// How a pixel's glass bends and blurs what lies behind it.
struct Lens {
    vec3 behind;  // The radiance of the solid or the environment, which every pixel has.
    vec3 weight;  // The share of that which comes through glass.
    vec2 place;   // Where in the picture it comes from instead.
    float blur;   // In pixels.
};

// They look along +X, -X, +Y and so on. Each is a little wider than a right angle, which leaves room for the filter.
SHADING View cube_face(vec3 position, uint face, uint side) {
    vec3 forward = vec3(0.0f);
    vec3 up = vec3(0.0f);
    forward[int(face / 2u)] = face % 2u == 0u ? 1.0f : -1.0f;
    up[int((face / 2u + 1u) % 3u)] = 1.0f;
    return View(position, cross(forward, up), up, forward, vec2(1.0f + 6.0f / float(side)), 1e-5f, 1e3f, 0u);
}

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
    Array(uint) lamp_shadows;
    Array(uvec4) probe_light;
    Array(uint) probe_distances;
    Array(uvec2) occlusion;  // A byte each for the way out of a corner and for how open it is; then the depth.
    Array(Mirror) mirrors;
    Array(vec4) reflections;
    Array(Lens) lenses;
    Array(vec4) shaded;  // This sample's lit layer.
    Array(vec4) lit;
    Array(vec4) unlit;
    Array(uint) picture;
    Display display;
    View views[view_count];
    uvec2 size;
    vec2 jitter;  // Of this sample from the pixel's centre.
    uint shadow_size;
    uint stale_cascades;  // A bit for each that this frame draws.
    uint lamp_shadow_size;
    uint lamp_shadow_count;  // The first lamps have them.
    vec3 probe_origin;
    float probe_spacing;  // 0 if there are none.
    uvec3 probe_counts;
    float probe_brightness;
    float occlusion_reach;
    uint sample_number;
    uint cluster_count;
    uint large_triangle_room;
    uint tile_room;
    uint layer_room;
    uint flags;
    float share;                // This sample's, of the film so far.
    float blur;                 // The share of a pixel that textures are averaged over.
    float environment_ceiling;  // On luminance. The light above it is drawn as a sun.
};
