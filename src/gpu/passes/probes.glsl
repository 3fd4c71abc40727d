// The indirect light at a point, from the eight probes around it. Each counts as far as it can see the point
// (Majercik et al., "Dynamic Diffuse Global Illumination with Ray-Traced Irradiance Fields", 2019).

struct Ambience {
    vec3 clear;     // The share of the environment's light that arrives.
    vec3 radiance;  // What a white matte shows of all other light.
};

// Four texels of an octahedral map, whose outermost ones lie on its edges.
struct Taps {
    uvec4 texels;
    vec4 weights;
};

Taps taps_toward(vec3 direction, uint side) {
    vec2 place = octahedron_from_direction(direction);
    TablePlace column = table_place(place.x, side);
    TablePlace row = table_place(place.y, side);
    vec2 across = vec2(1.0 - column.share, column.share);
    return Taps(row.index * side + column.index + uvec4(0u, 1u, side, side + 1u),
                vec4(across * (1.0 - row.share), across * row.share));
}

// By Chebyshev's bound, made twice as sharp. `offset` runs from the probe, in spacings.
float probe_sees(uint probe, vec3 offset) {
    Taps taps = taps_toward(offset, probe_distance_side);
    vec2 spread = vec2(0.0);
    [[unroll]] for (int i = 0; i < 4; ++i) {
        uint texel = probe * probe_distance_side * probe_distance_side + taps.texels[i];
        spread += unpackHalf2x16(frame.probe_distances.at[texel]) * taps.weights[i];
    }
    float variance = square(0.5 * spread.y) + 1e-4;
    float bound = variance / (variance + square(max(length(offset) - spread.x, 0.0)));
    return spread.x > 0.0 ? max(bound * bound * bound, 1e-5) : 1e-6;
}

mat2x3 probe_halves(uvec3 texel) {
    return transpose(mat3x2(unpackHalf2x16(texel.r), unpackHalf2x16(texel.g), unpackHalf2x16(texel.b)));
}

void add_probe(inout Ambience sum, uint probe, Taps taps, float weight) {
    [[unroll]] for (int i = 0; i < 4; ++i) {
        uvec4 texel = frame.probe_light.at[probe * probe_light_side * probe_light_side + taps.texels[i]];
        mat2x3 halves = probe_halves(texel.rgb);
        sum.clear += halves[0] * (weight * taps.weights[i]);
        sum.radiance += halves[1] * (weight * taps.weights[i]);
    }
}

// The light about a point's normal, and that about its mirror direction.
struct Indirect {
    Ambience around;
    Ambience mirrored;
};

const Indirect no_probes = Indirect(Ambience(vec3(1.0), vec3(0.0)), Ambience(vec3(1.0), vec3(0.0)));

// `to_open` is a step, in spacings, away from other surfaces: right beside a wall, the probes on both its sides see a
// point equally well.
Indirect read_probes(vec3 position, vec3 face_normal, vec3 normal, vec3 to_open, vec3 axis) {
    if (frame.probe_spacing == 0.0) return no_probes;
    Ambience around = Ambience(vec3(0.0), vec3(0.0));
    Ambience mirrored = around;
    vec3 last = vec3(frame.probe_counts - 1u);
    vec3 on_surface = clamp((position - frame.probe_origin) / frame.probe_spacing, vec3(0.0), last);
    vec3 place = clamp(on_surface + 0.2 * face_normal + to_open, vec3(0.0), last);
    vec3 first = min(floor(place), last - 1.0);
    Taps around_taps = taps_toward(normal, probe_light_side);
    Taps mirrored_taps = taps_toward(axis, probe_light_side);

    float total = 1e-30;
    // Those in front of the surface come first, and mostly leave the others too little weight to be worth reading.
    ivec3 flips = ivec3(greaterThan(face_normal, vec3(0.0)));
    int order = abs(face_normal.x) == largest(abs(face_normal)) ? 0 : abs(face_normal.y) > abs(face_normal.z) ? 1 : 2;
    for (int i = 0; i < 8; ++i) {
        int corner = (i | i << 3) >> (2 - order);
        vec3 cell = first + vec3((ivec3(corner, corner >> 1, corner >> 2) & 1) ^ flips);
        uint probe = (uint(cell.z) * frame.probe_counts.y + uint(cell.y)) * frame.probe_counts.x + uint(cell.x);
        vec3 shares = 1.0 - abs(place - cell);
        // A probe behind the surface's plane sees the surface's own object in front of it.
        float ahead = smoothstep(-0.3, 0.1, dot(cell - on_surface, face_normal)) + 0.002;
        float weight = shares.x * shares.y * shares.z * ahead;
        if (weight < 0.004 * total) continue;
        weight *= probe_sees(probe, place - cell);
        total += weight;
        add_probe(around, probe, around_taps, weight);
        add_probe(mirrored, probe, mirrored_taps, weight);
    }
    around = Ambience(around.clear / total, around.radiance * (frame.probe_brightness / total));

    // A probe's wide view about the axis takes in some of the surface itself, which the lobe does not.
    vec3 wide = mirrored.clear / total;
    mirrored.clear = min(wide / (0.5 + 0.5 * saturate(dot(normal, axis))), max(around.clear, wide));
    mirrored.radiance *= (1.001 - mirrored.clear) / (1.001 - wide) * (frame.probe_brightness / total);
    return Indirect(around, mirrored);
}

Indirect indirect_light(SurfacePoint point, vec3 to_eye, vec4 open) {
    float side = dot(point.face_normal, to_eye) >= 0.0 ? 1.0 : -1.0;
    return read_probes(point.position, point.face_normal * side, point.normal * side, 0.2 * to_eye + open.xyz,
                       mirror(to_eye, point.normal));
}

// Radiance is stored as a probe stores it.
uvec3 pack_ambience(Ambience light) {
    vec3 radiance = light.radiance / max(frame.probe_brightness, 1e-30);
    return uvec3(packHalf2x16(vec2(light.clear.r, radiance.r)), packHalf2x16(vec2(light.clear.g, radiance.g)),
                 packHalf2x16(vec2(light.clear.b, radiance.b)));
}

Ambience unpack_ambience(uvec3 packed) {
    mat2x3 halves = probe_halves(packed);
    return Ambience(halves[0], halves[1] * frame.probe_brightness);
}
