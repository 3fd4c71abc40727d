// How much of the first sun, or of a lamp, reaches a point. The normals are on the light's side.

// A tent three texels wide, or just one texel. Each texel is tested against the surface's own plane, so the bias can
// stay small.
float filter_map(uintArray maps, uint map, uint side, vec2 place, float nearness, vec2 slope, bool soft) {
    if (!soft) {
        uvec2 nearest = uvec2(place + 0.5);
        float stored = uintBitsToFloat(maps.at[(map * side + nearest.y) * side + nearest.x]);
        return stored <= nearness + max(dot(slope, vec2(nearest) - place), 0.0) ? 1.0 : 0.0;
    }
    vec2 corner = floor(place) - 1.0;
    vec2 within = place - floor(place);
    vec4 across = vec4(1.0 - within.x, 2.0 - within.x, 1.0 + within.x, within.x);
    vec4 down = vec4(1.0 - within.y, 2.0 - within.y, 1.0 + within.y, within.y);
    uint first = (map * side + uint(corner.y)) * side + uint(corner.x);
    float open = 0.0;
    [[unroll]] for (uint y = 0u; y < 4u; ++y) {
        [[unroll]] for (uint x = 0u; x < 4u; ++x) {
            float own = nearness + max(dot(slope, corner + vec2(x, y) - place), 0.0);
            open += uintBitsToFloat(maps.at[first + y * side + x]) <= own ? across[x] * down[y] : 0.0;
        }
    }
    return open / 16.0;
}

float sunlight(vec3 position, vec3 face_normal, vec3 normal) {
    float side = float(frame.shadow_size);
    for (uint cascade = 0u; cascade < frame.cascade_count; ++cascade) {
        View view = frame.views[1u + cascade];
        float texel = 2.0 * view.half_size.x / side;
        vec3 offset = position + normal * texel - view.position;
        vec2 place = vec2(dot(offset, view.right), -dot(offset, view.up)) / texel + 0.5 * side - 0.5;
        if (min(place.x, place.y) < 1.0 || max(place.x, place.y) >= side - 2.0) continue;
        vec2 slope = vec2(-dot(face_normal, view.right), dot(face_normal, view.up)) *
                     (texel / max(-dot(face_normal, view.forward), 0.1));
        return filter_map(frame.shadows, cascade, frame.shadow_size, place,
                          view.far - dot(offset, view.forward) + 0.5 * texel + 1e-6, slope, true);
    }
    return 1.0;
}

float lamplight(uint lamp, vec3 position, vec3 face_normal, vec3 normal, bool soft) {
    if (lamp >= frame.lamp_shadow_count) return 1.0;
    float side = float(frame.lamp_shadow_size);
    vec3 offset = position - frame.tables.lamps.at[lamp].position;
    offset += normal * (2.0 * largest(abs(offset)) / side);
    float depth = max(largest(abs(offset)), 1e-20);
    uint face = face_toward(offset);
    View view = cube_face(vec3(0.0), face, frame.lamp_shadow_size);
    float texel = 2.0 * view.half_size.x / side;
    vec2 place = vec2(dot(offset, view.right), -dot(offset, view.up)) / (depth * texel) + 0.5 * side - 0.5;
    vec2 slope = vec2(-dot(face_normal, view.right), dot(face_normal, view.up)) *
                 (texel / max(-dot(face_normal, offset), 0.1 * depth));
    return filter_map(frame.lamp_shadows, lamp * cube_faces + face, frame.lamp_shadow_size,
                      clamp(place, 1.0, side - 2.001), (1.0 + 0.5 * texel) / depth, slope, soft);
}
