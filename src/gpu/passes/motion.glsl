// Where what a pixel shows was in the frame before.

// Of the solid or, where there is none, of a see-through layer. 0 for the background.
uint64_t surface_at(ivec2 pixel) {
    uint64_t solid = frame.surfaces.at[index_of(pixel)];
    uint layer = solid == 0ul && has(frame.flags, frame_has_layers) ? frame.first_layers.at[index_of(pixel)] : 0u;
    if (layer == 0u) return solid;
    return packUint2x32(
        uvec2(frame.layers.at[layer - 1u].number, floatBitsToUint(frame.layers.at[layer - 1u].nearness)));
}

vec3 earlier_point(ivec2 pixel, uvec2 surface) {
    vec3 point = point_at(pixel, depth_from(uintBitsToFloat(surface.y)));
    if (frame.moment == 0u) return point;
    InstanceRecord instance = instance_of(surface.x);
    if (instance.moment != frame.moment) return point;
    uvec3 indices = corners_of(instance, surface.x);
    Corners corners = placed_corners(instance, indices);
    vec2 barycentric = barycentric_at(pixel, corners.a.position, corners.b.position, corners.c.position);
    return point + way_back(instance, indices, clamp(barycentric, 0.0, 1.0));
}

// From here to there, as a share of the picture's size.
vec2 motion_at(ivec2 pixel, uint64_t surface) {
    vec2 place = vec2(pixel) + 0.5 + frame.jitter;
    if (surface == 0ul && is_parallel()) return vec2(0.0);
    vec3 offset = surface == 0ul ? camera_ray(frame.views[0], place, vec2(frame.size)).direction
                                 : earlier_point(pixel, unpackUint2x32(surface)) - frame.earlier_view.position;
    return share_in(frame.earlier_view, offset) - place / vec2(frame.size);
}

// An edge moves with the nearer of its two sides.
vec2 motion_around(ivec2 pixel) {
    bool traced = has(frame.flags, frame_is_traced);
    ivec2 nearest = pixel;
    uint64_t surface = 0ul;
    [[unroll]] for (int i = -1; i < 4; ++i) {
        ivec2 other = i < 0 ? pixel : on_screen(pixel + 2 * ivec2(i & 1, i >> 1) - 1);
        uint64_t found = 0ul;
        if (traced) {
            found = uint64_t(-floatBitsToUint(frame.guides.sights.at[index_of(other)].depth));
        } else {
            found = i < 0 ? surface_at(other) : frame.surfaces.at[index_of(other)];
        }
        if (found > surface) nearest = other;
        surface = max(surface, found);
    }
    return traced ? frame.guides.sights.at[index_of(nearest)].motion : motion_at(nearest, surface);
}
