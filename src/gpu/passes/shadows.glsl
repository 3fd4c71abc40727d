// How much of the first sun reaches a point.

// A tent three texels wide. Each texel is tested against the surface's own plane, so the bias can stay small.
float filter_cascade(uint cascade, vec2 place, float nearness, vec2 slope) {
    uint side = frame.shadow_size;
    vec2 corner = floor(place) - 1.0;
    vec2 within = place - floor(place);
    vec4 across = vec4(1.0 - within.x, 2.0 - within.x, 1.0 + within.x, within.x);
    vec4 down = vec4(1.0 - within.y, 2.0 - within.y, 1.0 + within.y, within.y);
    uint first = (cascade * side + uint(corner.y)) * side + uint(corner.x);
    float open = 0.0;
    [[unroll]] for (uint y = 0u; y < 4u; ++y) {
        [[unroll]] for (uint x = 0u; x < 4u; ++x) {
            float own = nearness + max(dot(slope, corner + vec2(x, y) - place), 0.0);
            open += uintBitsToFloat(frame.shadows.at[first + y * side + x]) <= own ? across[x] * down[y] : 0.0;
        }
    }
    return open / 16.0;
}

// The normals are on the sun's side.
float sunlight(vec3 position, vec3 face_normal, vec3 normal) {
    float side = float(frame.shadow_size);
    for (uint cascade = 0u; cascade < cascade_count; ++cascade) {
        View view = frame.views[1u + cascade];
        float texel = 2.0 * view.half_size.x / side;
        vec3 offset = position + normal * texel - view.position;
        vec2 place = vec2(dot(offset, view.right), -dot(offset, view.up)) / texel + 0.5 * side - 0.5;
        if (min(place.x, place.y) < 1.0 || max(place.x, place.y) >= side - 2.0) continue;
        vec2 slope = vec2(-dot(face_normal, view.right), dot(face_normal, view.up)) *
                     (texel / max(-dot(face_normal, view.forward), 0.1));
        return filter_cascade(cascade, place, view.far - dot(offset, view.forward) + 0.5 * texel + 1e-6, slope);
    }
    return 1.0;
}
