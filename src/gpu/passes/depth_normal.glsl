// A surface's normal, from the depths around a pixel.

// Along the surface to the next pixel, on whichever side continues it better.
vec3 step_along(ivec2 pixel, ivec2 axis, vec3 point) {
    float own = nearness_at(pixel);
    float best = 1e30;
    vec3 found = point_at(pixel + axis, depth_from(own)) - point;
    [[unroll]] for (int side = -1; side <= 1; side += 2) {
        ivec2 next = on_screen(pixel + axis * side);
        float nearness = nearness_at(next);
        float bend = abs(2.0 * nearness - nearness_at(on_screen(next + axis * side)) - own);
        if (next == pixel || nearness == 0.0 || bend >= best) continue;
        best = bend;
        found = (point_at(next, depth_from(nearness)) - point) * float(side);
    }
    return found / pixel_size_at(depth_from(own));
}

vec3 normal_at(ivec2 pixel, vec3 point) {
    return unit_or(cross(step_along(pixel, ivec2(0, 1), point), step_along(pixel, ivec2(1, 0), point)), vec3(0, 1, 0));
}
