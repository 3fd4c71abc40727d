// The built-in environments.

// How many times the air straight up a direction passes through (Rozenberg, 1966).
SHADING Float air_mass(Float height) { return 1.0f / (height + 0.025f * exp(-11.0f * height)); }

// A clear sky over plain ground, without the sun's disc, where the sun gives one lux at the ground.
// Light scattered once by a flat layer of air and haze has a closed form. The rest is taken as even.
SHADING Vec3 sky_radiance(Vec3 direction, Vec3 to_sun) {
    Vec3 air = Vec3(0.046f, 0.108f, 0.265f);  // Optical depths, straight up.
    Float haze = 0.02f;
    Vec3 depth = air + Vec3(haze);
    Float sun_height = max(to_sun.y, Float(0.04f));
    Float sun_mass = air_mass(sun_height);
    Float view_mass = air_mass(abs(direction.y) + 0.02f);

    Float cosine = dot(direction, to_sun);
    Float air_phase = (1.0f + cosine * cosine) * (3.0f / (16.0f * pi));
    Float haze_phase = (1.0f - 0.49f) / (4.0f * pi) / pow(1.49f - 1.4f * cosine, Float(1.5f));
    Float gap = select(abs(sun_mass - view_mass) < 0.01f, Float(0.01f), sun_mass - view_mass);
    Vec3 view_clear = exp(-depth * view_mass);
    Vec3 once = (air * air_phase + Vec3(haze * haze_phase)) / depth * (view_clear - exp(-depth * (view_mass + gap))) *
                (view_mass / gap);
    Vec3 again = (Vec3(1.0f) - view_clear) * Vec3(0.035f, 0.05f, 0.075f) * sqrt(sun_height);
    Vec3 sky = (once + again) / luminance(exp(-depth * sun_mass));

    Vec3 ground = Vec3(0.22f, 0.21f, 0.19f) * ((max(to_sun.y, Float(0.0f)) + 0.2f) / pi);
    return mix(ground, sky, smoothstep(-0.12f, 0.0f, direction.y));
}

// 1 within a rectangle of half sides `size` about `axis`, one unit away, with soft edges.
INLINED Float softbox(Vec3 direction, Vec3 axis, Vec2 size) {
    axis = normalize(axis);
    if (!some(dot(direction, axis) > 0.75f)) return Float(0.0f);
    Vec3 across = normalize(cross(axis, Vec3(0.0f, 1.0f, 0.0f)));
    Float ahead = max(dot(direction, axis), Float(1e-3f));
    Vec2 place = abs(Vec2(dot(direction, across), dot(direction, cross(across, axis)))) / (size * ahead);
    return (1.0f - smoothstep(0.8f, 1.1f, place.x)) * (1.0f - smoothstep(0.8f, 1.1f, place.y));
}

// A grey sweep with a key, a fill, a top light and two rims, for a camera on the +Z side. They all stand outside
// its view. A white matte that faces the camera shows about 1.
SHADING Vec3 studio_radiance(Vec3 direction) {
    Float backdrop = smoothstep(0.1f, 0.95f, -dot(direction, Vec3(0.0f, 0.34f, 0.94f)));
    Float room = mix(0.3f - 0.12f * smoothstep(-0.3f, 0.3f, direction.y), Float(0.62f), backdrop * backdrop);
    Float lights = 5.2f * softbox(direction, Vec3(-0.62f, 0.58f, 0.6f), Vec2(0.42f, 0.36f)) +
                   1.7f * softbox(direction, Vec3(0.85f, 0.12f, 0.55f), Vec2(0.36f, 0.5f)) +
                   2.2f * softbox(direction, Vec3(0.05f, 1.0f, -0.2f), Vec2(0.5f, 0.25f)) +
                   3.0f * softbox(direction, Vec3(0.9f, 0.4f, -0.3f), Vec2(0.12f, 0.45f)) +
                   1.5f * softbox(direction, Vec3(-0.95f, 0.25f, -0.25f), Vec2(0.12f, 0.45f));
    return Vec3(room + lights);
}
