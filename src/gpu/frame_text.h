// The one uniform of every pass, as both C++ and GLSL. C++ reads it through records.h.

// FrameRecord::flags.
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

// Radiance, premultiplied by the share of the pixel that each layer covers.
struct FilmRecord {
    Array(vec4) lit;
    Array(vec4) unlit;  // Only with frame_has_unlit.
};

// A count or a size of 0 turns its effect off.
struct FrameRecord {
    // The scene.
    Tables tables;
    Array(InstanceRecord) instances;
    Array(uint) cluster_owners;
    Array(DeformJob) deform_jobs;
    Array(uvec4) probe_light;
    Array(uint) probe_distances;
    Array(ReflectionProbeRecord) reflection_probes;
    Array(vec4) backdrop;  // The environment, without its clouds.
    Array(vec4) blurred_environment;
    Array(vec4) harmonics;

    // Drawing triangles.
    Array(Counts) counts;
    Array(uint) visible_clusters;
    Array(uint) shown_bits;   // For each cluster, whether Hi-Z last found that it may show.
    Array(uint) listed_bits;  // And whether forward mode is to draw it now.
    Array(uvec4) draw_command;
    Array(ScreenTriangle) large_triangles;
    Array(uvec2) tiles;
    Array(uint64_t) surfaces;  // Nearness above the triangle's number, or 0.
    Array(float) pyramid;      // The least nearness under each texel.
    Array(uint) first_layers;
    Array(Layer) layers;
    Array(uint) shadows;
    Array(uint) lamp_shadows;

    // Shading.
    Array(uint) lamp_bits;
    Array(uvec2) horizons;    // As the next, but noisy and with the depth.
    Array(uint) occlusion;    // A byte each for the way out of a corner and for how open it is.
    Array(vec4) cloud_cover;  // At half size: their light, and the share of the backdrop that they let through.
    Array(uvec3) indirect;    // Two to a pixel, from the irradiance probes.
    Array(uvec4) distant;     // From the environment's map.
    Array(vec4) fog_cover;    // Its light, and the share that it lets through.
    Array(PackedMirror) mirrors;
    Array(vec4) reflections;
    Array(PackedLens) lenses;
    Array(uvec4) shadow_rays;     // As the next, but noisy and with what smoothing it needs.
    Array(uvec2) traced_shadows;  // The share of the other lights that arrives, and of the first sun.
    FilmRecord shaded;            // This sample, while it needs resolving.
    FilmRecord film;

    // Tracing.
    BvhRecord bvh;
    WaveRecord wave;
    FilmRecord traced;
    TracedFilmRecord guides;
    DenoiseRecord denoise;
    Tracing job;

    // The picture.

    FilmRecord history;  // These two have the picture's size.
    FilmRecord shown;
    Array(vec4) glow;
    Array(uint) picture;

    Display display;
    View views[view_count];
    View earlier_view;
    CloudRecord clouds;
    FogRecord fog;
    uvec2 size;
    uvec2 picture_size;
    uvec2 backdrop_size;
    vec2 jitter;  // Of this sample from the pixel's centre.
    vec3 probe_origin;
    float probe_spacing;
    uvec3 probe_counts;
    float probe_brightness;
    uint reflection_probe_count;
    uint cluster_count;
    uint moment;  // Instances that have this one have moved since the frame before.
    uint msaa;
    uint shadow_size;
    uint cascade_count;
    uint stale_cascades;  // A bit for each that this frame draws.
    uint lamp_shadow_size;
    uint lamp_shadow_count;  // The first lamps have them.
    uint lamp_words;         // In each cell.
    float lamp_cell_near;    // The depth from which the cells deepen by equal factors.
    uint occlusion_directions;
    uint occlusion_halvings;
    float occlusion_reach;
    uint reflection_steps;
    uint reflection_halvings;
    uint sample_number;
    uint large_triangle_room;
    uint tile_room;
    uint layer_room;
    uint flags;
    float lod_error;      // In pixels.
    float share;          // This sample's, of the film so far.
    float history_share;  // Of what is shown.
    float blur;           // The share of a pixel that textures are averaged over.
    float sky_strength;
    float environment_light;    // 1, or 0 if it lights nothing.
    float environment_ceiling;  // On luminance. The light above it is drawn as a sun.
};

SHADING bool needs_resolving(uint flags, uint reflection_steps) {
    return reflection_steps > 0u || has(flags, frame_has_layers);
}

SHADING bool is_lit_by_map(float environment_light, In(Tables) tables) {
    return environment_light > 0.0f && tables.environment_size.x > 1u;
}

SHADING bool has_traced_shadows(uint shadow_size, In(Tables) tables) {
    return shadow_size > 0u && tables.sun_count + tables.lamp_count > 0u;
}
