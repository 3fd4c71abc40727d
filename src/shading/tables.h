// What is the same for every lane and every GPU thread.

// Where a scene's records are, in the memory of whichever device is shading.
struct Tables {
    Array(MaterialRecord) materials;
    Array(TextureRecord) textures;
    TexelTable texels;
    Array(SunRecord) suns;
    Array(LampRecord) lamps;
    Array(EmitterRecord) emitters;
    Array(LightNode) light_nodes;
    Array(vec2) ggx_albedo;
    Array(float) glass_albedo;
    Array(vec4) environment;
    Array(float) environment_rows;     // The running sum of the rows' chances, from 0 to 1.
    Array(float) environment_columns;  // The same within each row.
    uvec2 environment_size;
    uvec2 environment_cells;  // Powers of two, or 0 where no direction is worth aiming at.
    uint sun_count;
    uint lamp_count;
    uint light_node_count;
    uint unused;
};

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
