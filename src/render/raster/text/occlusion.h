// How much of the light from all around gets past the surfaces near a pixel's own. That is in w, and the rest points
// along the surface, away from what hides it. At a lower resolution, each cell stands for its top left pixel.

// Along the surface to the next pixel, on whichever side continues it better.
SHADING Vec3 step_along(Vec2 pixel, Vec2 axis, Float own, Vec3 point) {
    Float best = 1e30f;
    Vec3 found = point_at(pixel + axis, depth_from(own)) - point;
    UNROLLED for (int side = -1; side <= 1; side += 2) {
        Vec2 step = axis * float(side);
        Vec2 next = within(pixel + step, frame.size);
        Float nearness = nearness_near(next);
        Float bend = abs(2.0f * nearness - nearness_near(next + step) - own);
        Mask better = dot(next - pixel, step) > 0.0f && nearness > 0.0f && bend < best;
        best = select(better, bend, best);
        found = select(better, (point_at(next, depth_from(nearness)) - point) * float(side), found);
    }
    return found / pixel_size_at(depth_from(own));
}

// From the depths around the pixel.
SHADING Vec3 normal_at(Vec2 pixel, Float nearness, Vec3 point) {
    return unit_or(cross(step_along(pixel, Vec2(0.0f, 1.0f), nearness, point),
                         step_along(pixel, Vec2(1.0f, 0.0f), nearness, point)),
                   Vec3(0.0f, 1.0f, 0.0f));
}

// It finds the horizon in a few directions along the surface, which differ over each 4 by 4 cells.
SHADING Uvec2 find_horizons(Vec2 cell) {
    const int steps = 4;
    const float most_of_screen = 0.15f;
    Vec2 pixel = cell * float(1u << frame.occlusion_halvings);
    Float nearness = nearness_near(pixel);
    if (!some(nearness > 0.0f)) return Uvec2(Uint(0u), Uint(0u));
    Float depth = depth_or_zero(nearness);
    Vec3 point = point_at(pixel, depth);
    Basis basis = basis_around(normal_at(pixel, nearness, point));
    Float pixel_size = pixel_size_at(depth);
    Float reach = min(Float(frame.occlusion_reach), most_of_screen * float(frame.size.y) * pixel_size);
    Vec2 u = pattern_at(cell);

    float directions = float(frame.occlusion_directions);
    Vec4 hidden = Vec4(0.0f);
    for (uint i = 0u; i < frame.occlusion_directions; ++i) {
        Vec2 around = on_circle((float(i) + u.x) / directions);
        Vec3 along = basis.x * around.x + basis.y * around.y;
        Float horizon = 0.0f;  // Its sine.
        UNROLLED for (int k = 0; k < steps; ++k) {
            Float away = 1.5f * pixel_size + reach * square((float(k) + u.y) / float(steps));
            Vec2 other = within(floor(place_of(point + along * away)), frame.size);
            Float other_nearness = nearness_of(index_in(other, frame.size));
            Vec3 offset = point_at(other, depth_from(other_nearness)) - point;
            Float span = max(length(offset), pixel_size);
            // Snapped corners move a surface by a fraction of a pixel, which must not shade it.
            Float sine = (dot(offset, basis.z) - 0.25f * pixel_size) / span;
            horizon = select(other_nearness > 0.0f, max(horizon, sine * saturate(2.0f - 1.5f * span / reach)), horizon);
        }
        hidden += Vec4(along * horizon, square(horizon));
    }
    return Uvec2(pack_signed(Vec4(0.0f, 0.0f, 0.0f, 1.0f) - hidden / Float(directions)), float_bits(depth));
}

// The mean over one period of that pattern, of the cells that lie on a point's own plane.
SHADING Vec4 smoothed_openness(Vec2 pixel, Float own_depth, Vec3 normal) {
    // A neighbour's height over the plane, in units of four pixels, is linear in its depth and in its place.
    Vec3 up = normal / (4.0f * pixel_size_at(own_depth));
    Vec2 slope = aside_in(frame.views[0], up) * pixel_size_at(Float(1.0f));
    Float at_eye = dot(point_at(pixel, Float(0.0f)) - point_at(pixel, own_depth), up);
    Float rise = dot(point_at(pixel, Float(1.0f)) - point_at(pixel, Float(0.0f)), up);

    uvec2 grid = halved(frame.size, frame.occlusion_halvings);
    float cell_size = float(1u << frame.occlusion_halvings);
    Vec2 first = floor(pixel * (1.0f / cell_size)) - Vec2(1.0f);
    Float total = 1e-6f;
    Vec4 sum = Vec4(0.0f, 0.0f, 0.0f, total);
    UNROLLED for (int i = 0; i < 16; ++i) {
        Vec2 cell = within(first + Vec2(float(i & 3), float(i >> 2)), grid);
        Uvec2 found = FETCH(Uvec2, frame.horizons, index_in(cell, grid));
        Float depth = float_from_bits(found.y);
        Float height =
            at_eye + rise * depth + dot(slope, cell * cell_size - pixel) * (is_parallel() ? Float(1.0f) : depth);
        Float weight = select(found.y != 0u, saturate(1.0f - abs(height)), Float(0.0f));
        sum += unpack_signed(found.x) * weight;
        total += weight;
    }
    return sum / total;
}
