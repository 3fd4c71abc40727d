// Between the camera's pixels and the points that they show.

ivec2 on_screen(ivec2 pixel) { return clamp(pixel, ivec2(0), ivec2(frame.size) - 1); }

uint index_of(ivec2 pixel) { return uint(pixel.y) * frame.size.x + uint(pixel.x); }

bool is_parallel() { return frame.views[0].orthographic != 0u; }

float depth_of(vec3 point) { return dot(point - frame.views[0].position, frame.views[0].forward); }

// Of the solid surface at a pixel, or 0.
float nearness_at(ivec2 pixel) { return uintBitsToFloat(unpackUint2x32(frame.surfaces.at[index_of(pixel)]).y); }

// The same sum also turns a depth into a nearness.
float depth_from(float nearness) { return is_parallel() ? frame.views[0].far - nearness : 1.0 / nearness; }

float depth_at(ivec2 pixel) {
    float nearness = nearness_at(pixel);
    return nearness > 0.0 ? depth_from(nearness) : 0.0;
}

float pixel_size_at(float depth) {
    return 2.0 * frame.views[0].half_size.y / float(frame.size.y) * (is_parallel() ? 1.0 : depth);
}

vec3 point_at(ivec2 pixel, float depth) {
    vec2 aside = (vec2(pixel) + 0.5 + frame.jitter - 0.5 * vec2(frame.size)) * pixel_size_at(depth);
    return frame.views[0].position + frame.views[0].forward * depth + frame.views[0].right * aside.x -
           frame.views[0].up * aside.y;
}

// In pixels from the top left corner. The point must be in front of the camera.
vec2 place_of(vec3 point) {
    vec3 offset = point - frame.views[0].position;
    vec2 aside = vec2(dot(offset, frame.views[0].right), -dot(offset, frame.views[0].up));
    return aside / pixel_size_at(depth_of(point)) + 0.5 * vec2(frame.size) - frame.jitter;
}

// From 0 to 1 across a view's picture. `offset` runs from its position.
vec2 share_in(View view, vec3 offset) {
    float depth = view.orthographic != 0u ? 1.0 : max(dot(offset, view.forward), 1e-12);
    return 0.5 + 0.5 * vec2(dot(offset, view.right), -dot(offset, view.up)) / (view.half_size * depth);
}

vec3 to_eye_from(vec3 point) {
    return is_parallel() ? -frame.views[0].forward : normalize(frame.views[0].position - point);
}

// Two numbers from 0 to 1 that are spread evenly over each 4 by 4 pixels, and over a pixel's samples.
vec2 pattern_at(ivec2 pixel) {
    uint number = uint((pixel.x & 3) + 4 * (pixel.y & 3));
    return fract(vec2(float(number) / 16.0, unit_from_reversed(number)) + 1.0 / 32.0 +
                 vec2(0.7548777, 0.5698403) * float(frame.sample_number));
}

// An effect at lower resolution works on a grid of cells, each of which stands for its top left pixel.
ivec2 on_grid(ivec2 cell, uint halvings) { return clamp(cell, ivec2(0), ivec2(halved(frame.size, halvings)) - 1); }

uint grid_index(ivec2 cell, uint halvings) { return uint(cell.y) * halved(frame.size, halvings).x + uint(cell.x); }

// The cells around a pixel. The 16 of these hold each pair of the pattern's numbers once.
ivec2 pattern_neighbour(ivec2 pixel, int i, uint halvings) {
    return on_grid((pixel >> halvings) + ivec2(i & 3, i >> 2) - 1, halvings);
}

// From an image that begins at `first`, with its edges continued.
vec4 read_within(vec4Array image, uint first, uvec2 size, ivec2 texel) {
    texel = clamp(texel, ivec2(0), ivec2(size) - 1);
    return image.at[first + uint(texel.y) * size.x + uint(texel.x)];
}

vec4 read_between(vec4Array image, uint first, uvec2 size, vec2 place) {
    ivec2 corner = ivec2(floor(place - 0.5));
    vec2 share = place - 0.5 - vec2(corner);
    return mix(
        mix(read_within(image, first, size, corner), read_within(image, first, size, corner + ivec2(1, 0)), share.x),
        mix(read_within(image, first, size, corner + ivec2(0, 1)), read_within(image, first, size, corner + 1),
            share.x),
        share.y);
}

uint pack_srgb(vec4 colour) {
    vec3 encoded = mix(colour.rgb * 12.92, 1.055 * pow(colour.rgb, vec3(1.0 / 2.4)) - 0.055,
                       greaterThan(colour.rgb, vec3(0.0031308)));
    return packUnorm4x8(vec4(encoded, colour.a));
}

void add_to_mean(vec4Array mean, uint index, vec4 value) {
    mean.at[index] = frame.share < 1.0 ? mean.at[index] + (value - mean.at[index]) * frame.share : value;
}

void add_to_film(uint index, vec4 lit, vec4 unlit) {
    add_to_mean(frame.film.lit, index, lit);
    if (has(frame.flags, frame_has_unlit)) add_to_mean(frame.film.unlit, index, unlit);
}
