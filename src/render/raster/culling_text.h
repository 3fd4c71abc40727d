// Which clusters and lamps a view needs, as both C++ and GLSL. C++ reads it through records.h.

// With y down.
SHADING vec3 in_view(In(View) view, vec3 position) {
    PRECISE vec3 offset = position - view.position;
    PRECISE vec3 seen = vec3(dot(offset, view.right), -dot(offset, view.up), dot(offset, view.forward));
    return seen;
}

// `tolerance` is the length that the view may get wrong: one unit ahead or, if it is parallel, anywhere.
SHADING bool is_fine_enough(In(View) view, bool parallel, float tolerance, In(mat4x3) render_from_mesh, float stretch,
                            In(DetailRecord) detail) {
    if (detail.error >= far_away) return false;
    if (parallel) return detail.error * stretch <= tolerance;
    PRECISE float away =
        distance(render_from_mesh * vec4(detail.centre, 1.0f), view.position) - detail.radius * stretch;
    PRECISE float allowed = tolerance * max(away, 0.0f) * inversesqrt(1.0f + dot(view.half_size, view.half_size));
    return detail.error * stretch <= allowed;
}

// That is `lod_error` pixels, or half as many of a shadow's texels.
SHADING float detail_tolerance(In(View) view, float lod_error, bool shadow, uint height) {
    PRECISE float tolerance = lod_error * view.half_size.y * (shadow ? 1.0f : 2.0f) / float(height);
    return tolerance;
}

SHADING bool is_in_frustum(In(View) view, bool parallel, vec2 size, vec3 seen, float radius) {
    if (seen.z + radius < view.near || seen.z - radius > view.far) return false;
    // Jitter moves the picture by less than two pixels.
    vec2 half_size = view.half_size * (1.0f + 4.0f / size);
    vec2 outside = parallel ? abs(vec2(seen)) - half_size
                            : (abs(vec2(seen)) - half_size * seen.z) * inversesqrt(1.0f + half_size * half_size);
    return max(outside.x, outside.y) <= radius;
}

SHADING bool has_cone(uint instance_flags, In(ClusterRecord) cluster) {
    const uint needed = instance_single_sided | instance_keeps_angles;
    return (instance_flags & needed) == needed && cluster.cone_cutoff < 1.0f;
}

// `axis` and the sphere are in render space.
SHADING bool faces_away(In(View) view, In(ClusterRecord) cluster, vec3 axis, vec3 centre, float radius) {
    if (view.orthographic != 0u) return dot(view.forward, axis) >= cluster.cone_cutoff + 1e-3f;
    vec3 offset = centre - view.position;
    return dot(offset, axis) >= (cluster.cone_cutoff + 1e-3f) * (length(offset) + radius) + radius;
}

// The first and last pixels that a sphere may touch under any jitter. Unless the view is parallel, all of the sphere
// must lie in front.
SHADING uvec4 pixels_around(In(View) view, vec2 size, vec3 seen, float radius) {
    vec2 low = vec2(seen) - radius;
    vec2 high = vec2(seen) + radius;
    if (view.orthographic == 0u) {
        low = min(low / (seen.z - radius), low / (seen.z + radius));
        high = max(high / (seen.z - radius), high / (seen.z + radius));
    }
    return uvec4(clamp((low / view.half_size + 1.0f) * 0.5f * size - 2.0f, vec2(0.0f), size - 1.0f),
                 clamp((high / view.half_size + 1.0f) * 0.5f * size + 2.0f, vec2(0.0f), size - 1.0f));
}

// Whether a lamp's range and cone reach the part of a view between two depths. `low` and `high` are its sides, from -1
// to 1 with y down.
SHADING bool lamp_reaches(In(LampRecord) lamp, In(View) view, vec2 size, vec2 low, vec2 high, vec2 depths) {
    // Jitter puts points up to two pixels outside.
    low = (low - 4.0f / size) * view.half_size;
    high = (high + 4.0f / size) * view.half_size;
    vec2 scales = view.orthographic != 0u ? vec2(1.0f) : depths;
    vec3 least = vec3(min(low * scales.x, low * scales.y), depths.x);
    vec3 most = vec3(max(high * scales.x, high * scales.y), depths.y);
    vec3 half_size = 0.5f * (most - least);
    vec3 offset = 0.5f * (least + most) - in_view(view, lamp.position);
    if (length(max(abs(offset) - half_size, 0.0f)) * lamp.inverse_range > 1.0f) return false;
    if (lamp.cone_scale == 0.0f) return true;
    float cosine = -lamp.cone_offset / lamp.cone_scale;
    float along = dot(offset, lamp.direction * mat3(view.right, -view.up, view.forward));
    return cosine * safe_sqrt(dot(offset, offset) - along * along) - along * sine_of(cosine) <= length(half_size);
}
