// What is the same for every lane and every GPU thread.

// Where a scene's records are, in the memory of whichever device is shading.
struct Tables {
    Array(MaterialRecord) materials;
    Array(FinishRecord) finishes;
    Array(TextureRecord) textures;
    TexelTable texels;
    Array(SunRecord) suns;
    Array(LampRecord) lamps;
    Array(EmitterRecord) emitters;
    Array(LightNode) light_nodes;
    Array(vec2) ggx_albedo;
    Array(float) glass_albedo;
    Array(vec2) stretched_albedo;
    Array(float) sheen_albedo;
    Array(vec4) environment;
    Array(float) environment_rows;     // The running sum of the rows' chances, from 0 to 1.
    Array(float) environment_columns;  // The same within each row.
    uvec2 environment_size;
    uvec2 environment_cells;  // Powers of two, or 0 where no direction is worth aiming at.
    uint sun_count;
    uint lamp_count;
    uint light_node_count;
    float emitter_margin;  // How far rays may find an emitter from where its record has it.
};

SHADING bool has_lights(In(Tables) tables, uint kind) {
    if (kind == kind_sun) return tables.sun_count > 0u;
    return (kind == kind_environment ? tables.environment_cells.y : tables.light_node_count) > 0u;
}

// A camera, in render space.
struct View {
    vec3 position;
    vec3 right;
    vec3 up;
    vec3 forward;
    vec2 half_size;  // Of the picture: at one unit ahead or, if orthographic, everywhere.
    float near;
    float far;
    uint orthographic;
};

// What every path of a frame goes by.
struct Tracing {
    Tables tables;
    Array(vec4) backdrop;       // The environment as the camera sees it.
    Array(vec4) cloud_cover;    // Over the picture: their light, and the share of the backdrop that shows through.
    Array(vec3) ground_lights;  // Directions, each of which brings level ground as much light.
    Array(float) guide_sums;
    uvec2 backdrop_size;
    uvec2 cloud_size;  // 0 if there are none.
    View view;
    vec2 size;
    uint seed;
    uint first_sample;  // Of each pixel. Those before it are other shards'.
    uint unused;
    uint bounces;
    uint flags;
    float exposure;
    float blur;           // The share of a ray's cone that its textures are averaged over.
    float min_roughness;  // After a rough bounce.
    float max_indirect;   // The most that one bounced sample may bring.
    float lens_radius;
    float focus;        // The depth that is sharp.
    float ground;       // Its height.
    uint guide_cells;   // A power of two, or 0.
    float guide_scale;  // A cell's size over its distance.
    float ground_lux;   // From all of `ground_lights`.
};

SHADING bool traces(In(Tracing) job, uint flag) { return (job.flags & flag) != 0u; }

// How radiance becomes a picture.
struct Display {
    vec4 background;  // Premultiplied. It shows where nothing is.
    float exposure;   // A factor.
    uint tone_map;
    vec3 balance;  // A factor for each primary.
    float contrast;
    float saturation;
    float bloom;
};
