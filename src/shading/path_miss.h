// The last step of a path that meets nothing: the environment, the suns and the ground. path_step.h reads it.

// The brightest lamps, which cast shadows on the ground.
CONSTANT uint most_ground_lamps = 64u;

// What the camera sees all around, with the suns' discs in `discs`.
SHADING Vec3 backdrop_light(In(Tracing) job, Vec3 direction, Vec2 place, Vec3 discs) {
    Vec3 light = xyz(map_at(job.backdrop, job.backdrop_size, place)) + discs;
    if (job.cloud_size.x == 0u) return light;
    Float ahead = job.view.orthographic != 0u ? Float(1.0f) : max(dot(direction, Vec3(job.view.forward)), Float(1e-6f));
    Vec2 aside = Vec2(dot(direction, Vec3(job.view.right)), -dot(direction, Vec3(job.view.up))) /
                 (Vec2(job.view.half_size) * ahead);
    Vec2 inset = Vec2(0.5f / float(job.cloud_size.x), 0.5f / float(job.cloud_size.y));
    Vec4 cover =
        map_at(job.cloud_cover, job.cloud_size, min(max(aside * 0.5f + Vec2(0.5f), inset), Vec2(1.0f) - inset));
    return xyz(cover) + light * cover.w;
}

// The ground shows `light`, dimmed by the share of its own light that the scene blocks. One ray finds that, toward
// something that is chosen by the light that it brings.
SHADING void shade_ground(InOut(Step) step, In(Tracing) job, In(PathRecord) path, In(Sequence) sequence, Float away,
                          Vec3 light, Mask live) {
    Vec2 u = random_2d(sequence, Uint(step.first_dimension + for_light_point));
    ShadowRecord shadow =
        ShadowRecord(path.origin + path.direction * select(live, away, Float(0.0f)), path.slot,
                     FETCH(Vec3, job.ground_lights, Uint(u.x * float(ground_light_count))), Float(far_away), light,
                     Uint(step.first_dimension + for_coverage + 1u + kind_environment));
    Float total = job.ground_lux;
    for (uint i = 0u; i < job.tables.lamp_count && i < most_ground_lamps; ++i) {
        LightSample lamp = lamp_light(FETCH(LampRecord, job.tables.lamps, Uint(i)), shadow.origin);
        Float lux = luminance(lamp.value) * max(lamp.direction.y, Float(0.0f));
        total += lux;
        Float share = lux / max(total, Float(1e-30f));
        Mask take = u.y < share;
        u.y = reuse(u.y, select(take, Float(0.0f), share), select(take, share, 1.0f - share));
        shadow.direction = select(take, lamp.direction, shadow.direction);
        shadow.reach = select(take, lamp.distance, shadow.reach);
    }
    add_radiance(step, path.slot, light, live && total == 0.0f);
    add_shadow(step, kind_environment, shadow, live && total > 0.0f && largest(light) > 0.0f);
}

SHADING void shade_miss(InOut(Step) step, In(Tracing) job, In(PathRecord) path, In(Sequence) sequence, Mask live) {
    Float away = ground_distance(job, path.origin, path.direction);
    Mask grounded = live && away < far_away;
    Mask hidden = live && Mask(!traces(job, tracing_shows_environment)) && has(path.state, path_direct);
    set_layer(step, path.slot, layer_none, hidden && !grounded);
    set_layer(step, path.slot, layer_ground, hidden && grounded);

    Vec2 place = Vec2(0.5f);
    if (job.tables.environment_size.x * job.tables.environment_size.y > 1u) place = map_from_direction(path.direction);
    Mask straight = has(path.state, path_straight);
    Vec3 seen = some(!straight) ? environment_at(job.tables, place) : Vec3(0.0f);
    Vec3 discs = sun_discs(job.tables, path.direction, path.normal, path.density);
    Vec3 light = seen + discs;
    Mask aimed_at = path.density > 0.0f && !grounded;
    if (some(aimed_at))
        light =
            select(aimed_at,
                   seen * power_heuristic(path.density, environment_density(job.tables, path.direction, place)) + discs,
                   light);
    if (some(straight)) {
        seen = select(straight, backdrop_light(job, path.direction, place, discs), seen);
        light = select(straight, seen, light);
    }

    add_light(step, job, path, light, live && !hidden && !grounded);
    if (some(grounded))
        shade_ground(step, job, path, sequence, away, select(hidden, Vec3(1.0f), carried(job, path, light)), grounded);
    add_guides(step, job, path, seen / (largest(seen) + 0.25f / job.exposure), Vec3(0.0f), live && !hidden);
}
