// Small helpers on numbers and directions.

SHADING Float square(Float x) { return x * x; }
SHADING Float saturate(Float x) { return clamp(x, Float(0.0f), Float(1.0f)); }
SHADING Float safe_sqrt(Float x) { return sqrt(max(x, Float(0.0f))); }
SHADING Float sine_of(Float cosine) { return safe_sqrt(1.0f - cosine * cosine); }
SHADING Float sign_of(Float x) { return select(x < 0.0f, Float(-1.0f), Float(1.0f)); }
SHADING Float largest(Vec3 v) { return max(v.x, max(v.y, v.z)); }
SHADING Float average(Vec3 v) { return (v.x + v.y + v.z) * (1.0f / 3.0f); }
SHADING Float luminance(Vec3 colour) { return dot(colour, Vec3(0.2126f, 0.7152f, 0.0722f)); }
SHADING Vec3 xyz(Vec4 v) { return Vec3(v.x, v.y, v.z); }
SHADING Mask has(Uint flags, uint bits) { return (flags & bits) != 0u; }

SHADING Vec3 unit_or(Vec3 v, Vec3 otherwise) {
    Float length_squared = dot(v, v);
    return select(length_squared > 1e-36f, v / sqrt(length_squared), otherwise);
}

SHADING Vec3 mirror(Vec3 direction, Vec3 normal) { return normal * (2.0f * dot(direction, normal)) - direction; }

struct Basis {
    Vec3 x;
    Vec3 y;
    Vec3 z;
};

// Duff et al., "Building an Orthonormal Basis, Revisited" (2017).
SHADING Basis basis_around(Vec3 z) {
    Float side = sign_of(z.z);
    Float a = -1.0f / (side + z.z);
    Float b = z.x * z.y * a;
    return Basis(Vec3(1.0f + side * z.x * z.x * a, side * b, -side * z.x), Vec3(b, side + z.y * z.y * a, -z.y), z);
}

SHADING Vec3 from_basis(In(Basis) basis, Vec3 v) { return basis.x * v.x + basis.y * v.y + basis.z * v.z; }
SHADING Vec3 to_basis(In(Basis) basis, Vec3 v) { return Vec3(dot(v, basis.x), dot(v, basis.y), dot(v, basis.z)); }

// About +Z, with a density of cos / pi.
SHADING Vec3 cosine_direction(Vec2 u) {
    Vec2 disc = on_circle(u.y) * sqrt(u.x);
    return Vec3(disc.x, disc.y, safe_sqrt(1.0f - u.x));
}

// The sphere, unfolded onto the unit square with +Y in the middle.
SHADING Vec2 fold_octahedron(Vec2 place, Mask below) {
    return select(below, Vec2((1.0f - abs(place.y)) * sign_of(place.x), (1.0f - abs(place.x)) * sign_of(place.y)),
                  place);
}

SHADING Vec2 octahedron_from_direction(Vec3 direction) {
    Vec2 place =
        Vec2(direction.x, direction.z) / max(abs(direction.x) + abs(direction.y) + abs(direction.z), Float(1e-20f));
    return fold_octahedron(place, direction.y < 0.0f) * 0.5f + Vec2(0.5f);
}

SHADING Vec3 direction_from_octahedron(Vec2 place) {
    Vec2 centred = place * 2.0f - Vec2(1.0f);
    Float height = 1.0f - abs(centred.x) - abs(centred.y);
    Vec2 level = fold_octahedron(centred, height < 0.0f);
    return normalize(Vec3(level.x, height, level.y));
}

// The weight of a sample drawn with density `used`, where another technique has density `other` (Veach, 1997).
SHADING Float power_heuristic(Float used, Float other) {
    return 1.0f / (1.0f + square(min(other / max(used, Float(1e-30f)), Float(1e18f))));
}
