// A GGX lobe as one direction sees it.

struct Gloss {
    Vec3 normal;
    Float cos_eye;
    Float alpha;
    Float masking;
    Mask sharp;      // A perfect mirror or window: it can be sampled, but not evaluated.
    Mask stretched;  // It is `alpha_along` wide along `grain`.
    Float alpha_along;
    Vec3 grain;
};

// A shading normal may mirror the eye into the surface. It is turned until the reflection just clears it.
SHADING Gloss make_gloss(Vec3 normal, Vec3 face_normal, Vec3 to_eye, Float roughness) {
    Vec3 reflected = mirror(to_eye, normal);
    Float lack = min(0.9f * dot(to_eye, face_normal), Float(0.02f)) - dot(reflected, face_normal);
    Mask turn = lack > 0.0f || dot(normal, to_eye) <= 0.0f;
    if (some(turn)) {
        Vec3 cleared = unit_or(reflected + face_normal * max(lack, Float(0.0f)), face_normal);
        normal = select(turn, unit_or(cleared + to_eye, face_normal), normal);
    }
    Float cos_eye = clamp(dot(normal, to_eye), Float(1e-4f), Float(1.0f));
    Float alpha = ggx_alpha(roughness);
    return Gloss(normal, cos_eye, alpha, ggx_masking(cos_eye, alpha), roughness < smooth_roughness, Mask(false), alpha,
                 Vec3(0.0f));
}

SHADING Basis grain_basis(In(Gloss) gloss) {
    return Basis(gloss.grain, cross(gloss.normal, gloss.grain), gloss.normal);
}
SHADING Vec2 gloss_widths(In(Gloss) gloss) { return Vec2(gloss.alpha_along, gloss.alpha); }

// As KHR_materials_anisotropy does.
SHADING void stretch_gloss(InOut(Gloss) gloss, Vec3 to_eye, Vec3 grain, Float anisotropy) {
    gloss.stretched = anisotropy > 0.0f;
    gloss.sharp = gloss.sharp && !gloss.stretched;
    gloss.alpha_along = mix(gloss.alpha, Float(1.0f), square(anisotropy));
    Vec3 level = grain - gloss.normal * dot(grain, gloss.normal);
    gloss.grain = normalize(select(dot(level, level) > 1e-6f, level, basis_around(gloss.normal).x));
    Vec3 seen = to_basis(grain_basis(gloss), to_eye);
    gloss.masking = select(gloss.stretched, stretched_masking(Vec3(seen.x, seen.y, gloss.cos_eye), gloss_widths(gloss)),
                           gloss.masking);
}

struct Scatter {
    Vec3 value;  // The BSDF times the cosine at the light.
    Float density;
};

// `spread` is the solid angle of facets that a unit of solid angle of light comes by.
SHADING void add_gloss(InOut(Scatter) scatter, In(Gloss) gloss, Vec3 facet, Float cos_facet, Vec3 to_light,
                       Float spread, Vec3 tint, Float chance, Mask valid) {
    Float facets = ggx_distribution(gloss.normal, facet, gloss.alpha);
    Float masking = ggx_masking(dot(gloss.normal, to_light), gloss.alpha);
    if (some(gloss.stretched)) {
        Basis basis = grain_basis(gloss);
        facets = select(gloss.stretched, stretched_distribution(to_basis(basis, facet), gloss_widths(gloss)), facets);
        masking = select(gloss.stretched, stretched_masking(to_basis(basis, to_light), gloss_widths(gloss)), masking);
    }
    facets = select(valid && !gloss.sharp, facets * cos_facet * spread / gloss.cos_eye, Float(0.0f));
    scatter.value += tint * (facets / (gloss.masking + masking));
    scatter.density += chance * facets / (gloss.masking + 0.5f);
}
