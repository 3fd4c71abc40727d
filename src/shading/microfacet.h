// The GGX distribution of facets, with Smith's height-correlated masking, and the reflectance of a facet.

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

// The same two for a lobe that has one width along X and another along Y.
SHADING Float stretched_distribution(Vec3 facet, Vec2 alpha) {
    Vec3 scaled = Vec3(facet.x / alpha.x, facet.y / alpha.y, facet.z);
    return 1.0f / (pi * alpha.x * alpha.y * square(dot(scaled, scaled)));
}

SHADING Float stretched_masking(Vec3 direction, Vec2 alpha) {
    Vec2 aside = Vec2(direction.x, direction.y) * alpha;
    return 0.5f * sqrt(1.0f + dot(aside, aside) / max(square(direction.z), Float(1e-12f)));
}

// A facet that `to_eye` sees, about +Z (Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical Caps", 2023).
SHADING Vec3 ggx_visible_facet(Vec3 to_eye, Vec2 alpha, Vec2 u) {
    Vec3 stretched = normalize(Vec3(to_eye.x * alpha.x, to_eye.y * alpha.y, to_eye.z));
    Float z = (1.0f - u.x) * (1.0f + stretched.z) - stretched.z;
    Vec2 ring = on_circle(u.y) * sine_of(z);
    Vec3 cap = Vec3(ring.x, ring.y, z) + stretched;
    return normalize(Vec3(cap.x * alpha.x, cap.y * alpha.y, max(cap.z, Float(1e-12f))));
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
