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

// Two numbers from 0 to 1 that are spread evenly over each 4 by 4 pixels, and over a pixel's samples.
vec2 pattern_at(ivec2 pixel) {
    uint number = uint((pixel.x & 3) + 4 * (pixel.y & 3));
    return fract(vec2(float(number) / 16.0, unit_from_reversed(number)) + 1.0 / 32.0 +
                 vec2(0.7548777, 0.5698403) * float(frame.sample_number));
}

// The 16 of these hold each pair of numbers once.
ivec2 pattern_neighbour(ivec2 pixel, int i) { return on_screen(pixel + ivec2(i & 3, i >> 2) - 1); }

void add_to_film(vec4Array film, uint index, vec4 value) {
    film.at[index] = frame.share < 1.0 ? film.at[index] + (value - film.at[index]) * frame.share : value;
}
