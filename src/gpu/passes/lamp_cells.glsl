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
    if (frame.lamp_words > 0u) return frame.lamp_bits.at[cell * frame.lamp_words + word];
    uint left = frame.tables.lamp_count - 32u * word;
    return left >= 32u ? ~0u : (1u << left) - 1u;
}
