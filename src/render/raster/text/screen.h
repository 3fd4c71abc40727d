// Between the camera's pixels and the points that they show. A pixel is two whole numbers.
//
// The files in this folder are shading text that reads `frame`: a GPU's uniform, or a copy on each CPU thread. Before
// this one, each side defines nearness_of(index), the nearness of the solid surface at a pixel or 0.

SHADING Vec2 within(Vec2 texel, uvec2 size) { return min(max(texel, Vec2(0.0f)), Vec2(vec2(size) - 1.0f)); }

// The last step keeps a place that is not a number inside the image.
SHADING Uint index_in(Vec2 texel, uvec2 size) {
    return min(Uint(texel.y) * size.x + Uint(texel.x), Uint(size.x * size.y - 1u));
}

SHADING bool is_parallel() { return frame.views[0].orthographic != 0u; }

SHADING Float depth_of(Vec3 point) { return dot(point - Vec3(frame.views[0].position), Vec3(frame.views[0].forward)); }

// The same sum also turns a depth into a nearness.
SHADING Float depth_from(Float nearness) { return is_parallel() ? frame.views[0].far - nearness : 1.0f / nearness; }

SHADING Float nearness_near(Vec2 pixel) { return nearness_of(index_in(within(pixel, frame.size), frame.size)); }

SHADING Float depth_or_zero(Float nearness) { return select(nearness > 0.0f, depth_from(nearness), Float(0.0f)); }

SHADING Float pixel_size_at(Float depth) {
    return 2.0f * frame.views[0].half_size.y / float(frame.size.y) * (is_parallel() ? Float(1.0f) : depth);
}

SHADING Vec3 point_at(Vec2 pixel, Float depth) {
    Vec2 aside = (pixel + Vec2(0.5f + frame.jitter - 0.5f * vec2(frame.size))) * pixel_size_at(depth);
    return Vec3(frame.views[0].position) + Vec3(frame.views[0].forward) * depth + Vec3(frame.views[0].right) * aside.x -
           Vec3(frame.views[0].up) * aside.y;
}

// With y down.
SHADING Vec2 aside_in(In(View) view, Vec3 offset) {
    return Vec2(dot(offset, Vec3(view.right)), -dot(offset, Vec3(view.up)));
}

// In pixels from the top left corner. The point must be in front of the camera.
SHADING Vec2 place_of(Vec3 point) {
    return aside_in(frame.views[0], point - Vec3(frame.views[0].position)) / pixel_size_at(depth_of(point)) +
           Vec2(0.5f * vec2(frame.size) - frame.jitter);
}

SHADING CameraRay ray_at(Vec2 pixel) {
    return camera_ray(frame.views[0], pixel + Vec2(0.5f + frame.jitter), Vec2(vec2(frame.size)));
}

// Two numbers from 0 to 1 that are spread evenly over each 4 by 4 pixels, and over a pixel's samples.
SHADING Vec2 pattern_at(Vec2 pixel) {
    Uint number = (Uint(pixel.x) & 3u) + 4u * (Uint(pixel.y) & 3u);
    Vec2 u = Vec2(Float(number) / 16.0f, unit_from_reversed(number)) +
             Vec2(1.0f / 32.0f + vec2(0.7548777f, 0.5698403f) * float(frame.sample_number));
    return u - floor(u);
}

// From an image that begins at `first`, with its edges continued.
SHADING Vec4 read_within(Array(vec4) image, uint first, uvec2 size, Vec2 texel) {
    return FETCH(Vec4, image, first + index_in(within(texel, size), size));
}

SHADING Vec4 read_between(Array(vec4) image, uint first, uvec2 size, Vec2 place) {
    Vec2 corner = floor(place - Vec2(0.5f));
    Vec2 share = place - Vec2(0.5f) - corner;
    return mix(mix(read_within(image, first, size, corner), read_within(image, first, size, corner + Vec2(1.0f, 0.0f)),
                   share.x),
               mix(read_within(image, first, size, corner + Vec2(0.0f, 1.0f)),
                   read_within(image, first, size, corner + Vec2(1.0f)), share.x),
               share.y);
}

SHADING Float encode_srgb(Float c) {
    return select(c > 0.0031308f, 1.055f * exp(log2(max(c, Float(1e-4f))) * (0.69314718f / 2.4f)) - 0.055f, c * 12.92f);
}

SHADING Uint pack_srgb(Vec4 colour) {
    return pack_unsigned(Vec4(encode_srgb(colour.x), encode_srgb(colour.y), encode_srgb(colour.z), colour.w));
}

// Where the camera's ray through a place meets a triangle's plane.
SHADING Vec2 barycentric_at(Vec2 pixel, Vec3 a, Vec3 b, Vec3 c) {
    Vec2 spot = (pixel + Vec2(0.5f + frame.jitter - 0.5f * vec2(frame.size))) * pixel_size_at(Float(1.0f));
    Vec3 step = Vec3(frame.views[0].right) * spot.x - Vec3(frame.views[0].up) * spot.y;
    Vec3 direction = is_parallel() ? Vec3(frame.views[0].forward) : Vec3(frame.views[0].forward) + step;
    Vec3 to_corner = a - Vec3(frame.views[0].position);
    Vec3 aside = cross(is_parallel() ? to_corner - step : to_corner, direction);
    Float facing = dot(cross(b - a, c - a), direction);
    return Vec2(dot(aside, c - a), -dot(aside, b - a)) / select(abs(facing) > 1e-36f, facing, Float(1e-36f));
}

// The point of a triangle that a pixel sees, and the steps over it that its textures are averaged over.
struct Aim {
    Vec2 barycentric;
    Vec2 footprint_x;
    Vec2 footprint_y;
};

SHADING Aim aim_at(Vec2 pixel, Vec3 a, Vec3 b, Vec3 c) {
    Vec2 exact = barycentric_at(pixel, a, b, c);
    // Snapping may have given the pixel to a triangle that its ray just misses.
    Vec2 inside = Vec2(saturate(exact.x), saturate(exact.y));
    return Aim(inside / max(inside.x + inside.y, Float(1.0f)),
               barycentric_at(pixel + Vec2(frame.blur, 0.0f), a, b, c) - exact,
               barycentric_at(pixel + Vec2(0.0f, frame.blur), a, b, c) - exact);
}
