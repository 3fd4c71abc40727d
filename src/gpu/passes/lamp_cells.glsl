// The cells of the view, each of which lists the lamps that can reach it.

float cells_per_stop() { return float(lamp_cells.z) / log2(frame.views[0].far / frame.lamp_cell_near); }

uint lamp_cell_of(vec3 position) {
    float depth = depth_of(position);
    vec3 place = vec3((place_of(position) + frame.jitter) / vec2(frame.size) * vec2(lamp_cells.xy),
                      log2(max(depth / frame.lamp_cell_near, 1.0)) * cells_per_stop());
    uvec3 cell = uvec3(clamp(place, vec3(0.0), vec3(lamp_cells - 1u)));
    return (cell.z * lamp_cells.y + cell.y) * lamp_cells.x + cell.x;
}

// A bit for each of 32 lamps.
uint lamps_in(uint cell, uint word) {
    if (frame.lamp_words > 0u && cell != none) return frame.lamp_bits.at[cell * frame.lamp_words + word];
    uint left = frame.tables.lamp_count - 32u * word;
    return left >= 32u ? ~0u : (1u << left) - 1u;
}

// A way through the suns and then the lamps of a cell.
struct LightWalk {
    uint cell;  // `none` out of view, where only the brightest lamps count.
    uint given;
    uint words;
    uint bits;
    uint lamp;  // That was last given, or `none` for a sun.
};

LightWalk lights_near(vec3 position, bool in_view) {
    return LightWalk(!in_view ? none : frame.lamp_words > 0u ? lamp_cell_of(position) : 0u, 0u, 0u, 0u, none);
}

bool is_first_sun(LightWalk walk) { return walk.given == 1u && walk.lamp == none; }

// Says whether there was another.
bool next_light(inout LightWalk walk, vec3 position, out LightSample light) {
    const uint most_out_of_view = 64u;
    light = LightSample(vec3(0.0), 0.0, vec3(0.0), 0.0);
    uint count = walk.cell == none ? min(frame.tables.lamp_count, most_out_of_view) : frame.tables.lamp_count;
    if (walk.given++ < frame.tables.sun_count) {
        light = sun_light(frame.tables.suns.at[walk.given - 1u]);
        return true;
    }
    while (walk.bits == 0u && 32u * walk.words < count) walk.bits = lamps_in(walk.cell, walk.words++);
    if (walk.bits == 0u) return false;
    walk.lamp = min(32u * (walk.words - 1u) + uint(findLSB(walk.bits)), max(count, 1u) - 1u);
    walk.bits &= walk.bits - 1u;
    light = lamp_light(frame.tables.lamps.at[walk.lamp], position);
    return true;
}
