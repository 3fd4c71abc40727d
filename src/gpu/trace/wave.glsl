// A wave's lists. In a step, the arguments are its place in the submission, its number along the paths, and a kind of
// light.

#define PLANE(list, plane, i) frame.wave.list.at[(plane) * frame.wave.room + (i)]

uvec4 four_words(vec3 first, uint last) { return uvec4(floatBitsToUint(first), last); }
uvec4 four_words(vec3 first, float last) { return floatBitsToUint(vec4(first, last)); }

// A ray needs only the first three planes.
void store_path(uint number, uint i, PathRecord path) {
    uint first = number % 2u * path_planes;
    PLANE(paths, first, i) = four_words(path.origin, path.slot);
    PLANE(paths, first + 1u, i) = four_words(path.direction, path.reach);
    PLANE(paths, first + 2u, i) = uvec4(path.media.inner, path.media.middle, path.media.outer, path.state);
    PLANE(paths, first + 3u, i) = four_words(path.throughput, path.spread);
    PLANE(paths, first + 4u, i) = four_words(path.vertex, path.width);
    PLANE(paths, first + 5u, i) = four_words(path.normal, path.density);
}

PathRecord load_path(uint number, uint i) {
    uvec4 words[path_planes];
    vec4 values[path_planes];
    [[unroll]] for (uint plane = 0u; plane < path_planes; ++plane) {
        words[plane] = PLANE(paths, number % 2u * path_planes + plane, i);
        values[plane] = uintBitsToFloat(words[plane]);
    }
    return PathRecord(values[0].xyz, values[4].w, values[1].xyz, values[1].w, values[3].xyz, values[3].w, values[4].xyz,
                      words[0].w, values[5].xyz, values[5].w, Media(words[2].x, words[2].y, words[2].z), words[2].w);
}

void store_hit(uint i, HitRecord hit) {
    PLANE(hits, 0u, i) = uvec4(floatBitsToUint(hit.barycentric), hit.part, hit.triangle);
    PLANE(hits, 1u, i) = uvec4(floatBitsToUint(hit.distance));
}

HitRecord load_hit(uint i) {
    uvec4 words = PLANE(hits, 0u, i);
    return HitRecord(uintBitsToFloat(words.xy), words.z, words.w, uintBitsToFloat(PLANE(hits, 1u, i).x));
}

void store_shadow(uint kind, uint i, ShadowRecord shadow) {
    uint first = frame.wave.first_shadows[kind];
    PLANE(shadows, first, i) = four_words(shadow.origin, shadow.slot);
    PLANE(shadows, first + 1u, i) = four_words(shadow.direction, shadow.reach);
    PLANE(shadows, first + 2u, i) = four_words(shadow.light, shadow.dimension);
}

ShadowRecord load_shadow(uint kind, uint i) {
    uint first = frame.wave.first_shadows[kind];
    uvec4 start = PLANE(shadows, first, i);
    vec4 way = uintBitsToFloat(PLANE(shadows, first + 1u, i));
    uvec4 light = PLANE(shadows, first + 2u, i);
    return ShadowRecord(uintBitsToFloat(start.xyz), start.w, way.xyz, way.w, uintBitsToFloat(light.xyz), light.w);
}

// A sample's planes: its radiance (or its depth, in x) and its layer; its Start; and a Lesson for each guided step.
#define FOUND(slot) PLANE(samples, 0u, slot)
#define MARKS(slot) PLANE(samples, 1u, slot).w
#define LESSONS(slot) PLANE(samples, 2u, slot)

const uint mark_hit = 1u;        // Its camera ray met something.
const uint mark_looked_in = 2u;  // Through the back of a face.
const uint mark_chance = 4u;     // Its camera ray met something that stops only some rays.

struct Start {
    Sequence sequence;
    float level;
    uint marks;
};

void store_start(uint slot, Start start) {
    PLANE(samples, 1u, slot) =
        uvec4(start.sequence.pixel_seed, start.sequence.reversed_index, floatBitsToUint(start.level), start.marks);
}

Start load_start(uint slot) {
    uvec4 words = PLANE(samples, 1u, slot);
    return Start(Sequence(words.x, words.y), uintBitsToFloat(words.z), words.w);
}

void add_found(uint slot, vec3 radiance) {
    uvec4 found = FOUND(slot);
    FOUND(slot) = four_words(uintBitsToFloat(found.xyz) + radiance, found.w);
}

// For a denoiser. The glow is what a sample found before any bounce.
#define ALBEDO(slot) PLANE(guides, 0u, slot)
#define NORMAL(slot) PLANE(guides, 1u, slot)
#define GLOW(slot) PLANE(guides, 2u, slot)

uint queue_index(uint place, uint kind) { return place * queues_per_step + kind; }

uint block_of(uint slot) { return frame.wave.blocks.at[slot / (block_pixels * frame.wave.count)]; }
uint sample_of(uint slot) { return frame.wave.done + slot / block_pixels % frame.wave.count; }

// It may lie outside the picture.
uvec2 pixel_of(uint slot) {
    uint columns = (frame.size.x + block_side - 1u) / block_side;
    return uvec2(block_of(slot) % columns, block_of(slot) / columns) * block_side +
           uvec2(slot, slot / block_side) % block_side;
}

bool in_picture(uvec2 pixel) { return all(lessThan(pixel, frame.size)); }
