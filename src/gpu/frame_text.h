// The one uniform of every pass, as both C++ and GLSL. C++ reads it through records.h.

// Radiance, premultiplied by the share of the pixel that each layer covers.
struct FilmRecord {
    Array(vec4) lit;
    Array(vec4) unlit;  // Only with frame_has_unlit.
};

struct FrameRecord {
    // The scene.
    Array(DeformJob) deform_jobs;
    Array(ReflectionProbeRecord) reflection_probes;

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

    // Shading.
    Array(uint) lamp_bits;
    Array(uint) occlusion;  // The horizons, smoothed.
    Array(uvec3) indirect;  // Two to a pixel, from the irradiance probes.
    Array(uvec4) distant;   // From the environment's map.
    Array(vec4) fog_cover;  // Its light, and the share that it lets through.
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
    Array(uint) picture;

#include "render/raster/frame_fields.h"

    View earlier_view;
    uint reflection_probe_count;
    uint moment;  // Instances that have this one have moved since the frame before.
    uint msaa;
    uint large_triangle_room;
    uint tile_room;
    uint layer_room;
    float share;          // This sample's, of the film so far.
    float history_share;  // Of what is shown.
    float sky_strength;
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
