// What the passes that work on the screen add to the shared text: pixels as integers, and the film.

float nearness_of(uint index) { return uintBitsToFloat(unpackUint2x32(frame.surfaces.at[index]).y); }

#include "render/raster/text/screen.h"

ivec2 on_screen(ivec2 pixel) { return clamp(pixel, ivec2(0), ivec2(frame.size) - 1); }

uint index_of(ivec2 pixel) { return uint(pixel.y) * frame.size.x + uint(pixel.x); }

float nearness_at(ivec2 pixel) { return nearness_of(index_of(pixel)); }

float depth_at(ivec2 pixel) { return depth_or_zero(nearness_at(pixel)); }

// From 0 to 1 across a view's picture. `offset` runs from its position.
vec2 share_in(View view, vec3 offset) {
    float depth = view.orthographic != 0u ? 1.0 : max(dot(offset, view.forward), 1e-12);
    return 0.5 + 0.5 * aside_in(view, offset) / (view.half_size * depth);
}

vec3 to_eye_from(vec3 point) {
    return is_parallel() ? -frame.views[0].forward : normalize(frame.views[0].position - point);
}

// An effect at lower resolution works on a grid of cells, each of which stands for its top left pixel.
ivec2 on_grid(ivec2 cell, uint halvings) { return clamp(cell, ivec2(0), ivec2(halved(frame.size, halvings)) - 1); }

uint grid_index(ivec2 cell, uint halvings) { return uint(cell.y) * halved(frame.size, halvings).x + uint(cell.x); }

// The cells around a pixel. The 16 of these hold each pair of the pattern's numbers once.
ivec2 pattern_neighbour(ivec2 pixel, int i, uint halvings) {
    return on_grid((pixel >> halvings) + ivec2(i & 3, i >> 2) - 1, halvings);
}

void add_to_mean(vec4Array mean, uint index, vec4 value) {
    mean.at[index] = frame.share < 1.0 ? mean.at[index] + (value - mean.at[index]) * frame.share : value;
}

void add_to_film(uint index, vec4 lit, vec4 unlit) {
    add_to_mean(frame.film.lit, index, lit);
    if (has(frame.flags, frame_has_unlit)) add_to_mean(frame.film.unlit, index, unlit);
}
