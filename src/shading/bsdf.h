// glTF's material as four lobes: diffuse, specular, transmission and clear coat. Each layer gets the light that
// those above it don't reflect, and rough lobes are scaled up by what their facets would bounce again
// (Turquin, "Practical Multiple Scattering Compensation for Microfacet Models", 2019).

// A GGX lobe as one direction sees it.
struct Gloss {
    Vec3 normal;
    Float cos_eye;
    Float alpha;
    Float masking;
    Mask sharp;  // A perfect mirror or window: it can be sampled, but not evaluated.
};

struct Bsdf {
    Vec3 to_eye;
    Vec3 face_normal;
    Vec3 diffuse_normal;
    Gloss base;
    Gloss coat;
    Vec3 diffuse;
    Vec3 f0;  // The weights of the specular lobe, less the part that is a volume's boundary.
    Vec3 f90;
    Vec3 boundary_f0;
    Float boundary_f90;
    Float boundary;  // The weight of a volume's boundary in the specular lobe.
    Float eta;
    Vec3 transmission;
    Mask volume;
    Float coat_weight;
    Vec3 specular_albedo;
    Vec3 transmission_albedo;
    Float coat_albedo;
    Vec4 chances;  // Of sampling diffuse, specular, transmission and coat.
};

CONSTANT float coat_f0 = 0.04f;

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
    return Gloss(normal, cos_eye, alpha, ggx_masking(cos_eye, alpha), roughness < smooth_roughness);
}

// `glass` is the boundary's share of the surface.
SHADING void add_boundary(InOut(Bsdf) bsdf, In(Tables) tables, In(Surface) surface, Float glass) {
    // At an index of 1, facets would bend nothing and the refracted lobe would have no width.
    Float ior = max(surface.ior, Float(1.001f));
    bsdf.eta = select(bsdf.volume, select(surface.front, ior, 1.0f / ior), Float(1.0f));
    Float kept =
        select(bsdf.base.sharp, Float(1.0f), glass_albedo(tables, bsdf.base.cos_eye, surface.roughness, bsdf.eta));
    bsdf.boundary = glass / kept;
    bsdf.transmission += surface.base_colour * bsdf.boundary;
    // Rough facets refract where the mean normal can't, so neither lobe may lose its chance.
    Vec3 reflected = boundary_reflectance(bsdf.boundary_f0, bsdf.boundary_f90, bsdf.base.cos_eye, bsdf.eta);
    reflected = select(bsdf.base.sharp, reflected, mix(reflected, Vec3(0.3f), 0.05f + 0.6f * surface.roughness));
    bsdf.specular_albedo += reflected * glass;
    bsdf.transmission_albedo += surface.base_colour * (glass * (1.0f - largest(reflected)));
}

SHADING Bsdf make_bsdf(In(Tables) tables, In(Surface) surface, Vec3 to_eye) {
    Bsdf bsdf;
    bsdf.to_eye = to_eye;
    bsdf.face_normal = surface.face_normal;
    bsdf.diffuse_normal = surface.normal;
    bsdf.base = make_gloss(surface.normal, surface.face_normal, to_eye, surface.roughness);
    bsdf.coat = bsdf.base;
    bsdf.coat_weight = 0.0f;
    bsdf.coat_albedo = 0.0f;
    if (some(surface.coat > 0.0f)) {
        bsdf.coat = make_gloss(surface.coat_normal, surface.face_normal, to_eye, surface.coat_roughness);
        Vec2 coat = ggx_albedo(tables, bsdf.coat.cos_eye, surface.coat_roughness);
        bsdf.coat_weight = surface.coat * (1.0f + coat_f0 * (1.0f / (coat.x + coat.y) - 1.0f));
        bsdf.coat_albedo = bsdf.coat_weight * (coat_f0 * coat.x + coat.y);
    }

    Float metal = (1.0f - bsdf.coat_albedo) * surface.metallic;
    Float dielectric = (1.0f - bsdf.coat_albedo) - metal;
    Float clear = dielectric * surface.transmission;
    bsdf.volume = surface.volume && clear > 0.0f;
    Float glass = select(bsdf.volume, clear, Float(0.0f));

    Vec2 albedo = ggx_albedo(tables, bsdf.base.cos_eye, surface.roughness);
    Float regained = 1.0f / (albedo.x + albedo.y) - 1.0f;
    Vec3 f0 = min(surface.specular_colour * reflectance_head_on(surface.ior), Vec3(1.0f)) * surface.specular;
    Vec3 dielectric_gain = Vec3(1.0f) + f0 * regained;
    Vec3 metal_gain = (Vec3(1.0f) + surface.base_colour * regained) * metal;
    bsdf.f0 = surface.base_colour * metal_gain + f0 * dielectric_gain * (dielectric - glass);
    bsdf.f90 = metal_gain + dielectric_gain * (surface.specular * (dielectric - glass));
    bsdf.specular_albedo = bsdf.f0 * albedo.x + bsdf.f90 * albedo.y;

    Float entering = saturate(1.0f - largest((f0 * albedo.x + Vec3(surface.specular * albedo.y)) * dielectric_gain));
    bsdf.diffuse = surface.base_colour * (entering * (dielectric - clear));
    bsdf.transmission_albedo = surface.base_colour * (entering * (clear - glass));
    bsdf.transmission = bsdf.transmission_albedo * (1.0f + regained);
    bsdf.boundary_f0 = f0;
    bsdf.boundary_f90 = surface.specular;
    bsdf.boundary = 0.0f;
    bsdf.eta = 1.0f;
    if (some(bsdf.volume)) add_boundary(bsdf, tables, surface, glass);

    bsdf.chances =
        Vec4(average(bsdf.diffuse), average(bsdf.specular_albedo), average(bsdf.transmission_albedo), bsdf.coat_albedo);
    bsdf.chances = bsdf.chances / max(bsdf.chances.x + bsdf.chances.y + bsdf.chances.z + bsdf.chances.w, Float(1e-30f));
    return bsdf;
}

SHADING Vec3 total_albedo(In(Bsdf) bsdf) {
    return bsdf.diffuse + bsdf.specular_albedo + bsdf.transmission_albedo + Vec3(bsdf.coat_albedo);
}

// What passes straight through a thin, smooth wall.
SHADING Vec3 window_transmittance(In(Bsdf) bsdf) {
    return select(bsdf.base.sharp && !bsdf.volume, bsdf.transmission_albedo, Vec3(0.0f));
}

SHADING Vec3 specular_tint(In(Bsdf) bsdf, Float cosine) {
    Vec3 tint = mix(bsdf.f0, bsdf.f90, schlick(cosine));
    if (some(bsdf.volume))
        tint += boundary_reflectance(bsdf.boundary_f0, bsdf.boundary_f90, cosine, bsdf.eta) * bsdf.boundary;
    return tint;
}

SHADING Vec3 transmission_tint(In(Bsdf) bsdf, Float cosine) {
    Float reflected = largest(boundary_reflectance(bsdf.boundary_f0, bsdf.boundary_f90, cosine, bsdf.eta));
    return bsdf.transmission * select(bsdf.volume, 1.0f - reflected, Float(1.0f));
}

SHADING Float coat_tint(In(Bsdf) bsdf, Float cosine) {
    return bsdf.coat_weight * mix(Float(coat_f0), Float(1.0f), schlick(cosine));
}

struct Scatter {
    Vec3 value;  // The BSDF times the cosine at the light.
    Float density;
};

// `spread` is the solid angle of facets that a unit of solid angle of light comes by.
SHADING void add_gloss(InOut(Scatter) scatter, In(Gloss) gloss, Vec3 facet, Float cos_facet, Float cos_light,
                       Float spread, Vec3 tint, Float chance, Mask valid) {
    Float facets = ggx_distribution(gloss.normal, facet, gloss.alpha) * cos_facet * spread / gloss.cos_eye;
    facets = select(valid && !gloss.sharp, facets, Float(0.0f));
    scatter.value += tint * (facets / (gloss.masking + ggx_masking(cos_light, gloss.alpha)));
    scatter.density += chance * facets / (gloss.masking + 0.5f);
}

// A thin wall transmits the mirror image of its reflection. A boundary refracts (Walter et al., 2007), with no
// scaling of radiance by eta squared, which cancels on the way out of any closed volume.
SHADING void add_transmission(InOut(Scatter) scatter, In(Bsdf) bsdf, Vec3 to_light, Mask valid) {
    Vec3 normal = bsdf.base.normal;
    Float cos_light = dot(normal, to_light);
    Vec3 bent = select(bsdf.volume, to_light * bsdf.eta, to_light - normal * (2.0f * cos_light));
    Vec3 facet = unit_or(bsdf.to_eye + bent, normal);
    facet = facet * sign_of(dot(facet, normal));
    Float cos_facet = dot(bsdf.to_eye, facet);
    Float cos_beyond = dot(bent, facet);
    Float spread = bsdf.eta * abs(cos_beyond) / max(square(cos_facet + cos_beyond), Float(1e-20f));
    valid = valid && cos_light < 0.0f && cos_facet > 0.0f && (!bsdf.volume || cos_beyond < 0.0f);
    add_gloss(scatter, bsdf.base, facet, cos_facet, cos_light, spread, transmission_tint(bsdf, cos_facet),
              bsdf.chances.z, valid);
}

// `above` says whether the light is on the eye's side. Sharp lobes add nothing.
SHADING Scatter evaluate_bsdf(In(Bsdf) bsdf, Vec3 to_light, Mask above) {
    Float diffuse = select(above, max(dot(bsdf.diffuse_normal, to_light), Float(0.0f)) * (1.0f / pi), Float(0.0f));
    Scatter scatter = Scatter(bsdf.diffuse * diffuse, bsdf.chances.x * diffuse);

    Vec3 facet = unit_or(bsdf.to_eye + to_light, bsdf.base.normal);
    Float cos_facet = max(dot(bsdf.to_eye, facet), Float(1e-6f));
    Float spread = 0.25f / cos_facet;
    Float cos_light = dot(bsdf.base.normal, to_light);
    add_gloss(scatter, bsdf.base, facet, cos_facet, cos_light, spread, specular_tint(bsdf, cos_facet), bsdf.chances.y,
              above && cos_light > 0.0f);
    if (some(bsdf.chances.w > 0.0f)) {
        Float cos_coat = dot(bsdf.coat.normal, to_light);
        add_gloss(scatter, bsdf.coat, facet, cos_facet, cos_coat, spread, Vec3(coat_tint(bsdf, cos_facet)),
                  bsdf.chances.w, above && cos_coat > 0.0f);
    }
    if (some(bsdf.chances.z > 0.0f && !above)) add_transmission(scatter, bsdf, to_light, !above);
    return scatter;
}
