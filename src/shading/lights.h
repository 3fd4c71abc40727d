// The light that arrives at a point from one sun, lamp or emissive triangle.

struct LightSample {
    Vec3 direction;
    Float distance;  // How far a shadow ray must be clear.
    Vec3 value;      // Radiance over the density; for a point of light, illuminance over the chance.
    Float density;   // Over solid angle. 0 for a point of light, which no other sample can find.
};

SHADING LightSample sun_light(In(SunRecord) sun) {
    return LightSample(sun.to_sun, Float(far_away), sun.illuminance, Float(0.0f));
}

// The falloffs with range and with angle are those that KHR_lights_punctual recommends.
SHADING LightSample lamp_light(In(LampRecord) lamp, Vec3 position) {
    Vec3 to_lamp = lamp.position - position;
    Float distance_squared = max(dot(to_lamp, to_lamp), Float(1e-20f));
    Float away = sqrt(distance_squared);
    Vec3 direction = to_lamp / away;
    Float cone = square(saturate(lamp.cone_offset - dot(direction, lamp.direction) * lamp.cone_scale));
    Float window = saturate(1.0f - square(square(away * lamp.inverse_range)));
    return LightSample(direction, away, lamp.intensity * (cone * window / distance_squared), Float(0.0f));
}

// `cosine` is from the front's normal. A clear coat keeps some of the light in.
SHADING Vec3 emitted(In(MaterialRecord) material, Vec3 texel, Float cosine) {
    Float kept = 1.0f - material.coat * mix(Float(coat_f0), Float(1.0f), schlick(abs(cosine)));
    return select(cosine > 0.0f || has(material.flags, material_double_sided), material.emission * texel * kept,
                  Vec3(0.0f));
}

// The density over solid angle of a point drawn evenly from a triangle. `to_point` has the length of the way there.
SHADING Float triangle_density(Vec3 edge1, Vec3 edge2, Vec3 to_point) {
    Float distance_squared = dot(to_point, to_point);
    return 2.0f * distance_squared * sqrt(distance_squared) /
           max(abs(dot(cross(edge1, edge2), to_point)), Float(1e-30f));
}

SHADING LightSample emitter_light(In(Tables) tables, In(EmitterRecord) emitter, Vec3 position, Vec2 u) {
    Float root = sqrt(u.x);
    Vec2 barycentric = Vec2(root * (1.0f - u.y), root * u.y);
    Vec3 point = emitter.corner + (emitter.edge1 * barycentric.x + emitter.edge2 * barycentric.y);
    Vec3 normal = unit_or(cross(emitter.edge1, emitter.edge2) * 1e6f, Vec3(0.0f));
    Vec3 to_point = point - position;
    Float away = max(length(to_point), Float(1e-18f));
    Vec3 direction = to_point / away;
    Float cosine = -dot(normal, direction);

    MaterialRecord material = FETCH(MaterialRecord, tables.materials, emitter.material);
    Vec3 texel = Vec3(coverage(material, material.base_colour.w));
    if (some(has_texture(material, slot_emission))) {
        TextureRecord map = FETCH(TextureRecord, tables.textures, material.first_texture + slot_emission);
        Vec2 uv = emitter.uv + emitter.uv_edge1 * barycentric.x + emitter.uv_edge2 * barycentric.y;
        texel *= xyz(sample_texture(tables, map, map_point(map, uv), Vec2(0.0f), Vec2(0.0f)));
    }
    Float density = max(triangle_density(emitter.edge1, emitter.edge2, to_point), Float(1e-18f));
    // The shadow ray stops short of the emitter's plane by what rounding at either end could add.
    Float margin = 2.0f * surface_margin(abs(point) + abs(position), emitter.edge1, emitter.edge2, normal) +
                   2e-6f * away + tables.emitter_margin;
    Float clear = away - margin / max(abs(cosine), Float(1e-6f));
    return LightSample(direction, max(clear, Float(0.0f)),
                       select(clear > 0.0f, emitted(material, texel, cosine) / density, Vec3(0.0f)), density);
}

SHADING Float sun_worth(In(SunRecord) sun, Vec3 normal) {
    return average(sun.illuminance) * (0.05f + max(dot(normal, sun.to_sun), Float(0.0f)));
}

// A disc is evenly bright, and gives a surface that faces it the sun's illuminance.
SHADING LightSample sample_sun(In(SunRecord) sun, Vec2 u) {
    LightSample light = sun_light(sun);
    Mask disc = sun.versine > 0.0f;
    if (!some(disc)) return light;
    Float drop = sun.versine * u.x;
    Vec2 ring = on_circle(u.y) * sqrt(drop * (2.0f - drop));
    light.direction = from_basis(basis_around(sun.to_sun), Vec3(ring.x, ring.y, 1.0f - drop));
    light.value = sun.illuminance * (2.0f / (2.0f - sun.versine));
    light.density = select(disc, 0.5f / (pi * sun.versine), Float(0.0f));
    return light;
}

// One of the suns, by the light that each could bring. A zero `normal` takes light from all sides.
SHADING LightSample sample_suns(In(Tables) tables, Vec3 normal, Float u_choice, Vec2 u_point) {
    Uint chosen = 0u;
    Float chance = 1.0f;
    Float total = 0.0f;
    for (uint i = 0u; i < tables.sun_count && tables.sun_count > 1u; ++i) {
        Float worth = sun_worth(FETCH(SunRecord, tables.suns, Uint(i)), normal);
        total += worth;
        Float share = worth / total;
        Mask take = u_choice < share;
        u_choice = reuse(u_choice, select(take, Float(0.0f), share), select(take, share, 1.0f - share));
        chosen = select(take, Uint(i), chosen);
        chance = select(take, share, chance * (1.0f - share));
    }
    LightSample light = sample_sun(FETCH(SunRecord, tables.suns, chosen), u_point);
    light.value = light.value / chance;
    light.density *= chance;
    return light;
}

// The radiance of the suns' discs along a ray that was drawn with `density`, less the share that sample_suns() takes.
SHADING Vec3 sun_discs(In(Tables) tables, Vec3 direction, Vec3 normal, Float density) {
    Vec3 radiance = Vec3(0.0f);
    for (uint i = 0u; i < tables.sun_count; ++i) {
        SunRecord sun = FETCH(SunRecord, tables.suns, Uint(i));
        Vec3 aside = direction - sun.to_sun;
        Mask within = dot(aside, aside) < 2.0f * sun.versine;
        if (!some(within)) continue;
        Float total = 0.0f;
        for (uint k = 0u; k < tables.sun_count; ++k) total += sun_worth(FETCH(SunRecord, tables.suns, Uint(k)), normal);
        LightSample light = sample_sun(sun, Vec2(0.0f));
        Float weight = select(density > 0.0f, power_heuristic(density, light.density * sun_worth(sun, normal) / total),
                              Float(1.0f));
        radiance += select(within, light.value * (light.density * weight), Vec3(0.0f));
    }
    return radiance;
}
