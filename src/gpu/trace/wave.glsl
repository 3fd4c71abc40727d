// A wave's lists. In a step, the arguments are its place in the submission, its number along the paths, and a kind of
// light.

uint path_index(uint number, uint i) { return (number & 1u) * frame.wave.room + i; }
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
