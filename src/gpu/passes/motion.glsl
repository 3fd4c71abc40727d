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
    uvec3 corners = corners_of(instance, surface.x);
    mat3 now;
    mat3 before;
    [[unroll]] for (int i = 0; i < 3; ++i) {
        now[i] = instance.render_from_mesh * vec4(instance.vertices.at[corners[i]].position, 1.0);
        before[i] = instance.earlier_from_mesh * vec4(instance.earlier_vertices.at[corners[i]].position, 1.0);
    }
    CameraRay ray = camera_ray(frame.views[0], vec2(pixel) + 0.5 + frame.jitter, vec2(frame.size));
    vec2 shares = clamp(barycentric_of(ray, now[0], now[1] - now[0], now[2] - now[0]), 0.0, 1.0);
    return point + (before - now) * vec3(1.0 - shares.x - shares.y, shares);
}

// From here to there, as a share of the picture's size.
vec2 motion_at(ivec2 pixel, uint64_t surface) {
    View view = frame.earlier_view;
    vec2 place = vec2(pixel) + 0.5 + frame.jitter;
    if (surface == 0ul && is_parallel()) return vec2(0.0);
    vec3 offset = surface == 0ul ? camera_ray(frame.views[0], place, vec2(frame.size)).direction
                                 : earlier_point(pixel, unpackUint2x32(surface)) - view.position;
    float depth = view.orthographic != 0u ? 1.0 : max(dot(offset, view.forward), 1e-12);
    return 0.5 + 0.5 * vec2(dot(offset, view.right), -dot(offset, view.up)) / (view.half_size * depth) -
           place / vec2(frame.size);
}
