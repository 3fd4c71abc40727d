// The environment, sharp and blurred.

uint blur_width(uint level) { return max(blur_side >> level, least_blur_side); }

uint first_blur_texel(uint level) {
    uint first = 0u;
    for (uint i = 0u; i < level; ++i) first += blur_width(i) * blur_width(i) / 2u;
    return first;
}

bool environment_is_even() { return frame.tables.environment_size == uvec2(1u); }

vec3 without_sun(vec3 radiance) { return under_ceiling(radiance, frame.environment_ceiling); }

vec3 blurred_at(uint level, vec2 place) {
    Tables tables = frame.tables;
    tables.environment = vec4Array(uint64_t(frame.blurred_environment) + 16u * first_blur_texel(level));
    tables.environment_size = uvec2(blur_width(level), blur_width(level) / 2u);
    return environment_at(tables, place);
}

// What a white matte shows.
vec3 diffuse_environment(vec3 normal) {
    return environment_is_even() ? frame.tables.environment.at[0].rgb
                                 : blurred_at(gloss_levels, map_from_direction(normal));
}

// A rough lobe leans from the mirror direction toward the normal.
vec3 lobe_axis(Gloss gloss, vec3 to_eye) {
    float lean = (1.0 - gloss.alpha) * (sqrt(1.0 - gloss.alpha) + gloss.alpha);
    return normalize(mix(gloss.normal, mirror(to_eye, gloss.normal), lean));
}

// The mean radiance over a lobe.
vec3 glossy_environment(Gloss gloss, vec3 to_eye) {
    if (environment_is_even()) return frame.tables.environment.at[0].rgb;
    vec2 place = map_from_direction(lobe_axis(gloss, to_eye));
    float steps = sqrt(gloss.alpha) * float(gloss_levels);
    uint level = min(uint(steps), gloss_levels - 1u);
    vec3 sharper = level == 0u ? without_sun(environment_at(frame.tables, place)) : blurred_at(level - 1u, place);
    return mix(sharper, blurred_at(level, place), level == 0u ? steps * steps : steps - float(level));
}
