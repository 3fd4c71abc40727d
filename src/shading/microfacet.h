// The GGX distribution of facets, with Smith's height-correlated masking, and tables of the light it keeps.

SHADING Float ggx_alpha(Float roughness) { return square(max(roughness, Float(smooth_roughness))); }

// The sine comes from a cross product, which stays precise where the lobe is narrow.
SHADING Float ggx_distribution(Vec3 normal, Vec3 facet, Float alpha) {
    Vec3 aside = cross(normal, facet);
    return square(alpha / (dot(aside, aside) + square(alpha * dot(normal, facet)))) * (1.0f / pi);
}

// 1/2 + Smith's Lambda. One direction is unmasked by 1 / (this + 1/2), and two by 1 / (the sum of theirs).
SHADING Float ggx_masking(Float cosine, Float alpha) {
    Float a2 = alpha * alpha;
    return 0.5f * sqrt(a2 / max(cosine * cosine, Float(1e-12f)) + 1.0f - a2);
}

// A facet that `to_eye` sees, about +Z (Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical Caps", 2023).
SHADING Vec3 ggx_visible_facet(Vec3 to_eye, Float alpha, Vec2 u) {
    Vec3 stretched = normalize(Vec3(to_eye.x * alpha, to_eye.y * alpha, to_eye.z));
    Float z = (1.0f - u.x) * (1.0f + stretched.z) - stretched.z;
    Vec2 ring = on_circle(u.y) * sine_of(z);
    Vec3 cap = Vec3(ring.x, ring.y, z) + stretched;
    return normalize(Vec3(cap.x * alpha, cap.y * alpha, max(cap.z, Float(1e-12f))));
}

// Schlick's share of the way from the reflectance head-on to that at grazing.
SHADING Float schlick(Float cosine) {
    Float m = saturate(1.0f - cosine);
    return square(square(m)) * m;
}

SHADING Float reflectance_head_on(Float ior) { return square((ior - 1.0f) / (ior + 1.0f)); }

// `eta` is the far side's index over the near side's. It is 0 under total internal reflection.
SHADING Float refracted_cosine(Float cosine, Float eta) {
    return safe_sqrt(1.0f - (1.0f - cosine * cosine) / (eta * eta));
}

SHADING Vec3 refracted(Vec3 to_eye, Vec3 facet, Float eta) {
    Float cosine = dot(to_eye, facet);
    return facet * (cosine / eta - refracted_cosine(cosine, eta)) - to_eye / eta;
}

// Schlick's formula takes the angle on the thinner side of a boundary.
SHADING Vec3 boundary_reflectance(Vec3 f0, Float f90, Float cosine, Float eta) {
    Float beyond = refracted_cosine(cosine, eta);
    return select(beyond > 0.0f, mix(f0, Vec3(f90), schlick(min(cosine, beyond))), Vec3(1.0f));
}

// Where a value from 0 to 1 lies among a table's `side` entries.
struct TablePlace {
    Uint index;
    Float share;
};

SHADING TablePlace table_place(Float value, uint side) {
    Float place = saturate(value) * float(side - 1u);
    Uint index = min(Uint(place), Uint(side - 2u));
    return TablePlace(index, place - Float(index));
}

// After one bounce, a lobe reflects f0 * x + f90 * y. Its table runs along the root of the cosine, then roughness.
SHADING Vec2 ggx_albedo(In(Tables) tables, Float cosine, Float roughness) {
    TablePlace column = table_place(sqrt(cosine), ggx_table_side);
    TablePlace row = table_place(roughness, ggx_table_side);
    Uint first = row.index * ggx_table_side + column.index;
    Uint next = first + ggx_table_side;
    Vec2 rough = mix(
        mix(FETCH(Vec2, tables.ggx_albedo, first), FETCH(Vec2, tables.ggx_albedo, first + 1u), column.share),
        mix(FETCH(Vec2, tables.ggx_albedo, next), FETCH(Vec2, tables.ggx_albedo, next + 1u), column.share), row.share);
    return select(roughness < smooth_roughness, Vec2(1.0f - schlick(cosine), schlick(cosine)), rough);
}

SHADING Float glass_albedo_row(In(Tables) tables, Uint row, In(TablePlace) column) {
    Uint first = row * glass_table_side + column.index;
    return mix(FETCH(Float, tables.glass_albedo, first), FETCH(Float, tables.glass_albedo, first + 1u), column.share);
}

// What a rough boundary reflects and refracts in all, after one bounce.
SHADING Float glass_albedo(In(Tables) tables, Float cosine, Float roughness, Float eta) {
    TablePlace column = table_place(sqrt(cosine), glass_table_side);
    TablePlace row = table_place(roughness, glass_table_side);
    TablePlace sheet = table_place(0.5f + (eta - 1.0f) / ((eta + 1.0f) * glass_table_contrasts), glass_table_side);
    Uint first = sheet.index * glass_table_side + row.index;
    Uint next = first + glass_table_side;
    return mix(mix(glass_albedo_row(tables, first, column), glass_albedo_row(tables, first + 1u, column), row.share),
               mix(glass_albedo_row(tables, next, column), glass_albedo_row(tables, next + 1u, column), row.share),
               sheet.share);
}
