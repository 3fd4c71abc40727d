// Where a path begins, and where the ground ends it.

SHADING Sequence pixel_sequence(In(Tracing) job, Uint x, Uint y, Uint index) {
    return start_sequence(y << 16u | x, job.first_sample + index, job.seed);
}

// `far_away` unless a ray comes down on the ground.
SHADING Float ground_distance(In(Tracing) job, Vec3 origin, Vec3 direction) {
    if (!traces(job, tracing_ground)) return Float(far_away);
    Float away = (origin.y - job.ground) / max(-direction.y, Float(1e-12f));
    return select(direction.y < 0.0f && away > 0.0f && away < 1e4f, away, Float(far_away));
}

SHADING PathRecord start_path(In(Tracing) job, In(Sequence) sequence, Vec2 pixel, Uint slot) {
    Vec2 within = traces(job, tracing_depth) ? Vec2(0.5f) : random_2d(sequence, Uint(for_pixel));
    if (traces(job, tracing_tent)) within = Vec2(tent_offset(within.x), tent_offset(within.y)) + Vec2(0.5f);
    CameraRay ray = camera_ray(job.view, pixel + within, Vec2(job.size));
    if (job.lens_radius > 0.0f) {
        Vec2 u = random_2d(sequence, Uint(for_lens));
        ray = through_lens(job.view, ray, on_circle(u.y) * (sqrt(u.x) * job.lens_radius), job.focus);
    }
    float pixel_size = 2.0f * job.view.half_size.y / job.size.y;
    bool parallel = job.view.orthographic != 0u;

    PathRecord path;
    path.origin = ray.origin + ray.direction * (job.view.near * ray.length_per_depth);
    path.width = parallel ? pixel_size : pixel_size * job.view.near;
    path.direction = ray.direction;
    path.reach =
        min((job.view.far - job.view.near) * ray.length_per_depth, ground_distance(job, path.origin, ray.direction));
    path.throughput = Vec3(1.0f);
    path.spread = parallel ? 0.0f : pixel_size;
    path.vertex = ray.origin;
    path.slot = slot;
    path.normal = Vec3(0.0f);
    path.density = 0.0f;
    path.media = Media(Uint(none), Uint(none), Uint(none));
    path.state = path_direct | path_straight | path_unguided;
    return path;
}

// Along the view's axis, of a camera ray's hit.
SHADING Float depth_along(In(Tracing) job, Vec3 direction, Float distance) {
    return job.view.near + distance * dot(direction, Vec3(job.view.forward));
}

SHADING Uint bounces_of(In(PathRecord) path) { return path.state >> path_bounce_shift; }

// Out of bounces, a path can only find light or pass through a window.
SHADING Mask ends_at(In(Tracing) job, Uint state, Uint material_flags) {
    return Uint(job.bounces) < state >> path_bounce_shift &&
           !has(material_flags, material_emissive | material_unlit | material_window);
}

// What a shadow ray keeps as it crosses a window.
SHADING Vec3 window_tint(In(Tables) tables, In(HitPoint) at, Vec3 direction) {
    Vec3 to_eye = -normalize(direction);
    return window_transmittance(make_bsdf(tables, read_surface(tables, at.material, at.point, to_eye), to_eye));
}
