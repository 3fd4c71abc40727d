// The environment and other panoramas, sharp and blurred.

SHADING SunRecord brightest_sun() {
    if (frame.tables.sun_count == 0u) return SunRecord(Vec3(0.0f, 1.0f, 0.0f), Vec3(0.0f), Float(0.0f));
    return FETCH(SunRecord, frame.tables.suns, Uint(0u));
}

SHADING bool environment_is_even() { return frame.tables.environment_size == uvec2(1u); }

SHADING Vec3 even_environment() { return Vec3(vec3(AT(frame.tables.environment, 0))); }

SHADING Vec3 without_sun(Vec3 radiance) { return under_ceiling(radiance, frame.environment_ceiling); }

SHADING Vec3 backdrop_at(Vec3 direction) {
    if (environment_is_even()) return Vec3(vec3(AT(frame.backdrop, 0)));
    return xyz(map_at(frame.backdrop, frame.backdrop_size, map_from_direction(direction)));
}

// What a white matte shows.
SHADING Vec3 diffuse_environment(Vec3 normal) {
    if (environment_is_even()) return even_environment();
    Vec3 sum = Vec3(0.0f);
    UNROLLED for (uint i = 0u; i < harmonic_count; ++i) sum +=
        Vec3(vec3(AT(frame.harmonics, i))) * harmonic_toward(i, normal);
    return max(sum, Vec3(0.0f));
}

SHADING Vec3 mean_environment() {
    return environment_is_even() ? even_environment() : Vec3(vec3(AT(frame.harmonics, 0)) * 0.282095f);
}

// A lobe lies this far from the normal toward the mirror direction.
SHADING Float lobe_lean(Float alpha) { return (1.0f - alpha) * (safe_sqrt(1.0f - alpha) + alpha); }

SHADING Vec3 lobe_axis(Vec3 normal, Float alpha, Vec3 to_eye) {
    return normalize(mix(normal, mirror(to_eye, normal), lobe_lean(alpha)));
}

// Those of the least width follow two wider ones.
SHADING Vec3 blurred_at(In(Panorama) panorama, Uint level, Vec2 place) {
    Uint width = max(Uint(blur_side) >> level, Uint(least_blur_side));
    Uint first = select(level < 2u, level * first_blur_texel(1u),
                        first_blur_texel(2u) + (level - 2u) * (least_blur_side * least_blur_side / 2u));
    return xyz(map_from(panorama.blurred, first, width, width >> 1u, place));
}

// The mean radiance over a lobe.
SHADING Vec3 glossy_panorama(In(Panorama) panorama, Vec3 axis, Float alpha) {
    Vec2 place = map_from_direction(axis);
    Float steps = sqrt(alpha) * float(gloss_levels);
    Uint level = min(Uint(steps), Uint(gloss_levels - 1u));
    Mask first = level == 0u;
    Vec3 sharper = Vec3(0.0f);
    if (some(!first)) sharper = blurred_at(panorama, max(level, Uint(1u)) - 1u, place);
    if (some(first)) sharper = select(first, without_sun(xyz(map_at(panorama.sharp, panorama.size, place))), sharper);
    return mix(sharper, blurred_at(panorama, level, place), select(first, steps * steps, steps - Float(level)));
}

SHADING Vec3 glossy_environment(Vec3 axis, Float alpha) {
    if (environment_is_even()) return even_environment();
    return glossy_panorama(Panorama(frame.tables.environment, frame.blurred_environment, frame.tables.environment_size),
                           axis, alpha);
}

// A stretched lobe is taken as a row of round ones, whose normals lean along its grain by GGX's spread of slopes.
SHADING Vec3 stretched_environment(In(Gloss) gloss, Vec3 to_eye) {
    const int taps = 12;
    Vec4 sum = Vec4(0.0f);
    for (int i = 0; i < taps; ++i) {
        Float u = (2.0f * float(i) + 1.0f) / float(taps) - 1.0f;
        Vec3 leaning = gloss.normal + gloss.grain * ((gloss.alpha_along - gloss.alpha) * u / sine_of(u));
        Vec3 axis = lobe_axis(normalize(leaning), gloss.alpha, to_eye);
        Float weight = max(dot(leaning, to_eye), Float(0.0f)) * saturate(4.0f * dot(axis, gloss.normal)) + 1e-6f;
        sum += Vec4(glossy_environment(axis, max(gloss.alpha, 0.15f * gloss.alpha_along)), 1.0f) * weight;
    }
    return xyz(sum) / sum.w;
}

// What the environment gives a surface's diffuse lobe and its main glossy one, with nothing in the way.
struct Distant {
    Vec3 matte;
    Vec3 glossy;
};

SHADING Distant image_based_light(Vec3 diffuse_normal, In(Gloss) gloss, Vec3 to_eye) {
    if (frame.environment_light == 0.0f) return Distant(Vec3(0.0f), Vec3(0.0f));
    return Distant(diffuse_environment(diffuse_normal),
                   glossy_environment(lobe_axis(gloss.normal, gloss.alpha, to_eye), gloss.alpha));
}

// What shows where nothing is, but for fog.
SHADING Vec3 background_at(Vec2 pixel, Vec3 direction) {
    Vec3 radiance = backdrop_at(direction);
    if ((frame.flags & frame_is_probe) != 0u) {
        radiance = without_sun(radiance);
    } else if ((frame.flags & frame_has_sky) != 0u) {
        radiance += sun_discs(frame.tables, direction, Vec3(0.0f), Float(0.0f));
    }
    if (frame.clouds.steps == 0u) return radiance;
    Vec4 cover = read_between(frame.cloud_cover, 0u, halved(frame.size, 1u), (pixel + Vec2(0.5f)) * 0.5f);
    return xyz(cover) + radiance * cover.w;
}

// Fog thins exponentially with height, and is lit by the sun and the environment. This is its light along a ray of the
// camera that ends at `reach`, and in w the share that it lets through.
SHADING Vec4 fog_along(In(CameraRay) ray, Float reach) {
    // The density is integrated from the ray's lower end, so that nothing overflows.
    Float rise = abs(ray.direction.y) * reach / frame.fog.height;
    Float lowest = (ray.origin.y + min(ray.direction.y * reach, Float(0.0f)) - frame.fog.base) / frame.fog.height;
    Float mean = select(rise < 1e-3f, Float(1.0f), (1.0f - exp(-rise)) / rise);
    Float clear = exp(-frame.fog.density * exp(min(-lowest, Float(30.0f))) * (reach * mean));
    SunRecord sun = brightest_sun();
    Vec3 light = mean_environment() + sun.illuminance * henyey_greenstein(dot(ray.direction, sun.to_sun), 0.4f);
    return Vec4(Vec3(frame.fog.colour) * light * (1.0f - clear), clear);
}
