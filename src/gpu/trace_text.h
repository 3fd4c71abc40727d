// The records of the modes that cast rays, as both C++ and GLSL. C++ reads it through records.h.

// The kinds of instance that a ray can ask for.
CONSTANT uint mask_solid = 1u;
CONSTANT uint mask_window = 2u;
CONSTANT uint mask_glass = 4u;  // Any other that transmits.

struct BvhRecord {
    uint64_t top;
    Array(uint) owners;  // The instance that each geometry of each bottom level is.
    uint masks;          // Those that any instance has.
    uint unused;
};

// What rounding may add as a GPU places a point that lies `reach` from its mesh's origin.
SHADING float placement_margin(vec3 mesh_origin, float reach) { return 6e-7f * (largest(abs(mesh_origin)) + reach); }

// A list's length, as the size of a launch of rays and of a dispatch.
struct Queue {
    uvec3 rays;
    uvec3 groups;
};
DECLARE_ARRAY(Queue, 4);

// Each step of a submission has a queue for each kind of shadow ray, and then one for its paths.
CONSTANT uint queues_per_step = light_kinds + 1u;

// A wave's lists are stored in planes of four words, so that neighbouring threads touch neighbouring memory.
// trace/wave.glsl says what each holds.
CONSTANT uint path_planes = 6u;
CONSTANT uint hit_planes = 2u;
CONSTANT uint shadow_planes = 3u;
CONSTANT uint sample_planes = 3u;
CONSTANT uint guide_planes = 3u;

// What a pixel shows, and where that was in the frame before.
struct Sight {
    vec2 motion;  // As a share of the picture's size.
    float depth;  // 0 for the background.
    float earlier_depth;
    uint by_chance;
};
DECLARE_ARRAY(Sight, 4);

// Running means for each pixel, beside a FilmRecord.
struct TracedFilmRecord {
    Array(vec4) albedo;
    Array(vec4) normal;
    Array(vec4) glow;
    Array(vec2) moments;
    Array(Sight) sights;
    Array(float) levels;     // These two are for each block,
    Array(float) variances;  // and this one is in the host's memory.
    Array(uint) seen;
};

// Some blocks' samples, which are traced together a bounce at a time. Slots go by block, sample and then pixel.
struct WaveRecord {
    Array(uint) first_trails;  // For each instance.
    Array(uint) trails;
    Array(uint) blocks;
    Array(Queue) queues;
    Array(uvec4) paths;  // Two lists, which steps take in turn.
    Array(uvec4) hits;
    Array(uvec4) shadows;
    Array(uvec4) samples;
    Array(vec4) guides;
    Array(uint) guide_counts;
    uvec3 first_shadows;  // The first plane of each kind.
    uint room;            // In each plane.
    uint done;            // The samples that its pixels already have,
    uint count;           // and that they now get.
};

// The light on what each pixel shows, over its albedo.
struct LightHistory {
    Array(vec4) light;  // With the samples that it is worth.
    Array(vec2) moments;
    Array(uvec2) surfaces;  // A normal and a depth.
};

struct DenoiseRecord {
    LightHistory now;
    LightHistory before;
    Array(vec4) filtered;  // Two pictures of light and its variance, which steps take in turn.
    float most_kept;       // Of the samples before. 0 if there are none.
    float fade;            // From 1 while anything changes, to 0 when only the new samples count.
};
