// What both rasterisers keep of a scene and a frame, as both C++ and GLSL. C++ reads it through records.h.

CONSTANT uint most_cascades = 4u;
CONSTANT uint cube_faces = 6u;
CONSTANT uint view_count = 1u + cube_faces;  // The camera's, and then the cascades or one lamp's faces.
CONSTANT uint cluster_bits = 26u;            // A listed cluster has its view above these.

// A frame's flags.
CONSTANT uint frame_shows_environment = 1u << 0u;
CONSTANT uint frame_is_matte = 1u << 1u;
CONSTANT uint frame_is_depth = 1u << 2u;
CONSTANT uint frame_is_probe = 1u << 3u;
CONSTANT uint frame_has_layers = 1u << 4u;
CONSTANT uint frame_has_unlit = 1u << 5u;
CONSTANT uint frame_has_refraction = 1u << 6u;
CONSTANT uint frame_has_hi_z = 1u << 7u;
CONSTANT uint frame_has_sky = 1u << 8u;
CONSTANT uint frame_clamps_history = 1u << 9u;
CONSTANT uint frame_has_glass = 1u << 10u;
CONSTANT uint frame_is_hybrid = 1u << 11u;
CONSTANT uint frame_is_traced = 1u << 12u;
CONSTANT uint frame_is_denoised = 1u << 13u;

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

// An equirectangular map, and its blurred levels one after another.
struct Panorama {
    Array(vec4) sharp;
    Array(vec4) blurred;
    uvec2 size;
};

struct FogRecord {
    vec3 colour;
    float density;  // 0 if there is none.
    float base;
    float height;
};

// A cube's face is a little wider than a right angle, which leaves room for the filter.
SHADING float cube_half_size(uint side) { return 1.0f + 6.0f / float(side); }

// They look along +X, -X, +Y and so on.
SHADING View cube_face(vec3 position, uint face, uint side) {
    vec3 forward = vec3(0.0f);
    vec3 up = vec3(0.0f);
    forward[int(face / 2u)] = face % 2u == 0u ? 1.0f : -1.0f;
    up[int((face / 2u + 1u) % 3u)] = 1.0f;
    return View(position, cross(forward, up), up, forward, vec2(cube_half_size(side)), 1e-5f, 1e3f, 0u);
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

// Of bloom. The widest is about the same share of the picture at any size.
SHADING uint glow_levels(uvec2 picture_size, float bloom) {
    if (bloom == 0.0f) return 0u;
    uint levels = 1u;
    while (halved(picture_size, levels).y > 24u) ++levels;
    return levels;
}

// A perfect mirror would show no sun or lamp at all.
CONSTANT float least_roughness = 0.04f;

// Below the first width a reflection is one ray, and above the second it is too blurred to be worth tracing.
CONSTANT float sharp_mirror_alpha = 0.008f;
CONSTANT float most_mirror_alpha = 0.3f;

// The length of a ray that meets nothing.
CONSTANT float endless = 1e9f;

// What a point that is shaded is. It is a constant, which spares a GPU the registers of what the point can't need.
CONSTANT uint point_of_layer = 0u;
CONSTANT uint point_of_solid = 1u;
CONSTANT uint point_at_pixel =
    2u;  // A solid whose indirect light, environment light and fog earlier passes have found.

// As Inspection numbers them.
CONSTANT uint show_albedo = 1u;
CONSTANT uint show_normal = 2u;
CONSTANT uint show_roughness = 3u;
CONSTANT uint show_depth = 4u;
CONSTANT uint show_occlusion = 5u;
CONSTANT uint show_motion = 6u;
CONSTANT uint show_clusters = 7u;
