// The environment and other panoramas, sharp and blurred.

bool environment_is_even() { return frame.tables.environment_size == uvec2(1u); }

vec3 without_sun(vec3 radiance) { return under_ceiling(radiance, frame.environment_ceiling); }

vec3 backdrop_at(vec3 direction) {
    if (environment_is_even()) return frame.backdrop.at[0].rgb;
    return map_at(frame.backdrop, frame.backdrop_size, map_from_direction(direction)).rgb;
}

// The real spherical harmonics of bands 0, 1, 2 and 4. A cosine lobe has nothing in band 3.
float[harmonic_count] harmonics_toward(vec3 d) {
    vec3 s = d * d;
    float sector = s.x - s.y;
    float along_x = d.x * (s.x - 3.0 * s.y);
    float along_y = d.y * (3.0 * s.x - s.y);
    return float[](0.282095, 0.488603 * d.x, 0.488603 * d.y, 0.488603 * d.z, 1.092548 * d.x * d.y, 1.092548 * d.y * d.z,
                   1.092548 * d.x * d.z, 0.315392 * (3.0 * s.z - 1.0), 0.546274 * sector,
                   0.105786 * (s.z * (35.0 * s.z - 30.0) + 3.0), 0.669047 * d.x * d.z * (7.0 * s.z - 3.0),
                   0.669047 * d.y * d.z * (7.0 * s.z - 3.0), 0.473087 * sector * (7.0 * s.z - 1.0),
                   0.946175 * d.x * d.y * (7.0 * s.z - 1.0), 1.770131 * d.z * along_x, 1.770131 * d.z * along_y,
                   0.625836 * (d.x * along_x - d.y * along_y), 2.503343 * d.x * d.y * sector);
}

// What a white matte shows.
vec3 diffuse_environment(vec3 normal) {
    if (environment_is_even()) return frame.tables.environment.at[0].rgb;
    float basis[harmonic_count] = harmonics_toward(normal);
    vec3 sum = vec3(0.0);
    [[unroll]] for (uint i = 0u; i < harmonic_count; ++i)
        sum += frame.harmonics.at[i].rgb * basis[i];
    return max(sum, 0.0);
}

vec3 mean_environment() {
    return environment_is_even() ? frame.tables.environment.at[0].rgb : frame.harmonics.at[0].rgb * 0.282095;
}

// A lobe lies this far from the normal toward the mirror direction.
float lobe_lean(Gloss gloss) { return (1.0 - gloss.alpha) * (sqrt(1.0 - gloss.alpha) + gloss.alpha); }

vec3 lobe_axis(Gloss gloss, vec3 to_eye) {
    return normalize(mix(gloss.normal, mirror(to_eye, gloss.normal), lobe_lean(gloss)));
}

vec3 blurred_at(Panorama panorama, uint level, vec2 place) {
    return map_at(vec4Array(uint64_t(panorama.blurred) + 16u * first_blur_texel(level)),
                  uvec2(blur_width(level), blur_width(level) / 2u), place)
        .rgb;
}

// The mean radiance over a lobe.
vec3 glossy_panorama(Panorama panorama, vec3 axis, float alpha) {
    vec2 place = map_from_direction(axis);
    float steps = sqrt(alpha) * float(gloss_levels);
    uint level = min(uint(steps), gloss_levels - 1u);
    vec3 sharper = level == 0u ? without_sun(map_at(panorama.sharp, panorama.size, place).rgb)
                               : blurred_at(panorama, level - 1u, place);
    return mix(sharper, blurred_at(panorama, level, place), level == 0u ? steps * steps : steps - float(level));
}

vec3 glossy_environment(vec3 axis, float alpha) {
    if (environment_is_even()) return frame.tables.environment.at[0].rgb;
    return glossy_panorama(Panorama(frame.tables.environment, frame.blurred_environment, frame.tables.environment_size),
                           axis, alpha);
}

// A stretched lobe is taken as a row of round ones, whose normals lean along its grain by GGX's spread of slopes.
vec3 stretched_environment(Gloss gloss, vec3 to_eye) {
    const int taps = 12;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < taps; ++i) {
        float u = (2.0 * float(i) + 1.0) / float(taps) - 1.0;
        Gloss round = gloss;
        vec3 leaning = gloss.normal + gloss.grain * ((gloss.alpha_along - gloss.alpha) * u * inversesqrt(1.0 - u * u));
        round.normal = normalize(leaning);
        vec3 axis = lobe_axis(round, to_eye);
        float weight = max(dot(leaning, to_eye), 0.0) * saturate(4.0 * dot(axis, gloss.normal)) + 1e-6;
        sum += vec4(glossy_environment(axis, max(gloss.alpha, 0.15 * gloss.alpha_along)), 1.0) * weight;
    }
    return sum.rgb / sum.w;
}

// What the environment gives a surface's diffuse lobe and its main glossy one, with nothing in the way.
struct Distant {
    vec3 matte;
    vec3 glossy;
};

Distant image_based_light(vec3 diffuse_normal, Gloss gloss, vec3 to_eye) {
    if (frame.environment_light == 0.0) return Distant(vec3(0.0), vec3(0.0));
    return Distant(diffuse_environment(diffuse_normal), glossy_environment(lobe_axis(gloss, to_eye), gloss.alpha));
}

// The mean radiance over a lobe from the reflection probes around a point, premultiplied by the share that they take.
vec4 glossy_probes(vec3 position, vec3 axis, float alpha) {
    vec4 sum = vec4(0.0);
    if (frame.reflection_probe_count == 0u) return sum;
    for (uint i = 0u; i < frame.reflection_probe_count && sum.w < 1.0; ++i) {
        ReflectionProbeRecord probe = frame.reflection_probes.at[i];
        float weight = volume_weight(probe.volume, position) * (1.0 - sum.w);
        if (weight == 0.0) continue;
        vec3 seen = probe.parallax != 0u ? volume_exit(probe.volume, position, axis) : axis;
        sum += vec4(glossy_panorama(probe.panorama, unit_or(seen, axis), alpha), 1.0) * weight;
    }
    return sum;
}

// One of Hammersley's set.
vec2 even_point(uint index, uint count) {
    return vec2(float(index) / float(count), unit_from_reversed(index)) + 0.5 / float(count);
}
