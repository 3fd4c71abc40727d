// The indirect light at a point, from the eight probes around it. Each counts as far as it can see the point
// (Majercik et al., "Dynamic Diffuse Global Illumination with Ray-Traced Irradiance Fields", 2019).

struct Ambience {
    Vec3 clear;     // The share of the environment's light that arrives.
    Vec3 radiance;  // What a white matte shows of all other light.
};

// Four texels of an octahedral map, whose outermost ones lie on its edges.
struct Taps {
    Uint first;
    Vec4 weights;
};

SHADING Taps taps_toward(Vec3 direction, uint side) {
    Vec2 place = octahedron_from_direction(direction);
    TablePlace column = table_place(place.x, side);
    TablePlace row = table_place(place.y, side);
    Vec2 upper = Vec2(1.0f - column.share, column.share) * (1.0f - row.share);
    Vec2 lower = Vec2(1.0f - column.share, column.share) * row.share;
    return Taps(row.index * side + column.index, Vec4(upper.x, upper.y, lower.x, lower.y));
}

// By Chebyshev's bound, made twice as sharp. `offset` runs from the probe, in spacings.
SHADING Float probe_sees(Uint probe, Vec3 offset) {
    const uint side = probe_distance_side;
    Taps taps = taps_toward(offset, side);
    Uint first = probe * (side * side) + taps.first;
    Vec2 spread = unpack_half_pair(FETCH(Uint, frame.probe_distances, first)) * taps.weights.x +
                  unpack_half_pair(FETCH(Uint, frame.probe_distances, first + 1u)) * taps.weights.y +
                  unpack_half_pair(FETCH(Uint, frame.probe_distances, first + side)) * taps.weights.z +
                  unpack_half_pair(FETCH(Uint, frame.probe_distances, first + side + 1u)) * taps.weights.w;
    Float variance = square(0.5f * spread.y) + 1e-4f;
    Float bound = variance / (variance + square(max(length(offset) - spread.x, Float(0.0f))));
    return select(spread.x > 0.0f, max(bound * bound * bound, Float(1e-5f)), Float(1e-6f));
}

// From a pair of half floats for each primary.
INLINED Ambience unpack_ambience(Uint red, Uint green, Uint blue) {
    Vec2 r = unpack_half_pair(red);
    Vec2 g = unpack_half_pair(green);
    Vec2 b = unpack_half_pair(blue);
    return Ambience(Vec3(r.x, g.x, b.x), Vec3(r.y, g.y, b.y));
}

INLINED void add_probe_texel(InOut(Ambience) sum, Uint index, Float weight) {
    Uvec4 texel = FETCH(Uvec4, frame.probe_light, index);
    Ambience light = unpack_ambience(texel.x, texel.y, texel.z);
    sum.clear += light.clear * weight;
    sum.radiance += light.radiance * weight;
}

SHADING void add_probe(InOut(Ambience) sum, Uint probe, In(Taps) taps, Float weight) {
    const uint side = probe_light_side;
    Uint first = probe * (side * side) + taps.first;
    add_probe_texel(sum, first, weight * taps.weights.x);
    add_probe_texel(sum, first + 1u, weight * taps.weights.y);
    add_probe_texel(sum, first + side, weight * taps.weights.z);
    add_probe_texel(sum, first + side + 1u, weight * taps.weights.w);
}

// The light about a point's normal, and that about its mirror direction.
struct Indirect {
    Ambience around;
    Ambience mirrored;
};

SHADING Indirect no_probes() { return Indirect(Ambience(Vec3(1.0f), Vec3(0.0f)), Ambience(Vec3(1.0f), Vec3(0.0f))); }

// `to_open` is a step, in spacings, away from other surfaces: right beside a wall, the probes on both its sides see a
// point equally well.
SHADING Indirect read_probes(Vec3 position, Vec3 face_normal, Vec3 normal, Vec3 to_open, Vec3 axis) {
    if (frame.probe_spacing == 0.0f) return no_probes();
    Ambience around = Ambience(Vec3(0.0f), Vec3(0.0f));
    Ambience mirrored = around;
    Vec3 last = Vec3(vec3(frame.probe_counts - 1u));
    Vec3 on_surface = min(max((position - Vec3(frame.probe_origin)) / Float(frame.probe_spacing), Vec3(0.0f)), last);
    Vec3 place = min(max(on_surface + face_normal * 0.2f + to_open, Vec3(0.0f)), last);
    Vec3 first = min(floor(place), last - Vec3(1.0f));
    Taps around_taps = taps_toward(normal, probe_light_side);
    Taps mirrored_taps = taps_toward(axis, probe_light_side);

    // Those in front of the surface come first, and mostly leave the others too little weight to be worth reading.
    Vec3 size = abs(face_normal);
    Uint flips = select(face_normal.x > 0.0f, Uint(1u), Uint(0u)) | select(face_normal.y > 0.0f, Uint(2u), Uint(0u)) |
                 select(face_normal.z > 0.0f, Uint(4u), Uint(0u));
    Uint turn = select(size.x == largest(size), Uint(2u), select(size.y > size.z, Uint(1u), Uint(0u)));
    Float total = 1e-30f;
    for (uint i = 0u; i < 8u; ++i) {
        Uint corner = (Uint(i | i << 3u) >> turn) ^ flips;
        Vec3 cell = first + Vec3(Float(corner & 1u), Float(corner >> 1u & 1u), Float(corner >> 2u & 1u));
        Vec3 shares = Vec3(1.0f) - abs(place - cell);
        // A probe behind the surface's plane sees the surface's own object in front of it.
        Float ahead = smoothstep(-0.3f, 0.1f, dot(cell - on_surface, face_normal)) + 0.002f;
        Float weight = shares.x * shares.y * shares.z * ahead;
        Mask counts = weight >= 0.004f * total;
        if (!some(counts)) continue;
        Uint probe =
            select(counts, Uint((cell.z * float(frame.probe_counts.y) + cell.y) * float(frame.probe_counts.x) + cell.x),
                   Uint(0u));
        weight = select(counts, weight * probe_sees(probe, place - cell), Float(0.0f));
        total += weight;
        add_probe(around, probe, around_taps, weight);
        add_probe(mirrored, probe, mirrored_taps, weight);
    }
    around = Ambience(around.clear / total, around.radiance * (frame.probe_brightness / total));

    // A probe's wide view about the axis takes in some of the surface itself, which the lobe does not.
    Vec3 wide = mirrored.clear / total;
    mirrored.clear = min(wide / (0.5f + 0.5f * saturate(dot(normal, axis))), max(around.clear, wide));
    mirrored.radiance *= (Vec3(1.001f) - mirrored.clear) / (Vec3(1.001f) - wide) * (frame.probe_brightness / total);
    return Indirect(around, mirrored);
}

// `open` is as smoothed_openness() gives it.
SHADING Indirect indirect_light(In(SurfacePoint) point, Vec3 to_eye, Vec4 open) {
    Float side = sign_of(dot(point.face_normal, to_eye));
    return read_probes(point.position, point.face_normal * side, point.normal * side, to_eye * 0.2f + xyz(open),
                       mirror(to_eye, point.normal));
}
