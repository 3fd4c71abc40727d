// The light that a Bsdf sends toward the eye from one direction.

SHADING Vec3 specular_tint(In(Bsdf) bsdf, Float cosine) {
    Vec3 tint = mix(bsdf.f0, bsdf.f90, schlick(cosine));
    if (some(has_film(bsdf))) {
        ThinFilm film = film_at(bsdf, cosine);
        tint += film_reflectance(film, bsdf.finish.metal_f0) * bsdf.finish.filmed_metal +
                film_reflectance(film, bsdf.dielectric_f0) * bsdf.finish.filmed_dielectric;
    }
    if (some(bsdf.volume)) tint += boundary_tint(bsdf, cosine) * bsdf.boundary;
    return tint;
}

SHADING Vec3 transmission_tint(In(Bsdf) bsdf, Float cosine) {
    if (!some(bsdf.volume)) return bsdf.transmission;
    return bsdf.transmission * select(bsdf.volume, 1.0f - largest(boundary_tint(bsdf, cosine)), Float(1.0f));
}

SHADING Float coat_tint(In(Bsdf) bsdf, Float cosine) {
    return bsdf.coat_weight * mix(Float(coat_f0), Float(1.0f), schlick(cosine));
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
    add_gloss(scatter, bsdf.base, facet, cos_facet, to_light, spread, transmission_tint(bsdf, cos_facet),
              bsdf.chances.z, valid);
}

// The sheen is sampled evenly over its hemisphere.
SHADING void add_finish(InOut(Scatter) scatter, In(Bsdf) bsdf, Vec3 facet, Vec3 to_light, Mask above) {
    Float behind = select(above, Float(0.0f), max(-dot(bsdf.diffuse_normal, to_light), Float(0.0f)) * (1.0f / pi));
    scatter.value += bsdf.finish.translucent * behind;
    scatter.density += bsdf.finish.chances.y * behind;

    Float cos_light = dot(bsdf.base.normal, to_light);
    Mask shines = above && cos_light > 0.0f && bsdf.finish.chances.x > 0.0f;
    if (!some(shines)) return;
    Float masking = bsdf.finish.sheen_masking + sheen_masking(saturate(cos_light), bsdf.finish.sheen_alpha);
    Float sheen = sheen_distribution(dot(bsdf.base.normal, facet), bsdf.finish.sheen_alpha) /
                  (4.0f * bsdf.base.cos_eye * masking);
    scatter.value += bsdf.finish.sheen * select(shines, sheen, Float(0.0f));
    scatter.density += select(shines, bsdf.finish.chances.x * (0.5f / pi), Float(0.0f));
}

// `above` says whether the light is on the eye's side. Sharp lobes add nothing.
SHADING Scatter evaluate_bsdf(In(Bsdf) bsdf, Vec3 to_light, Mask above) {
    Float diffuse = select(above, max(dot(bsdf.diffuse_normal, to_light), Float(0.0f)) * (1.0f / pi), Float(0.0f));
    Scatter scatter = Scatter(bsdf.diffuse * diffuse, bsdf.chances.x * diffuse);

    Vec3 facet = unit_or(bsdf.to_eye + to_light, bsdf.base.normal);
    Float cos_facet = max(dot(bsdf.to_eye, facet), Float(1e-6f));
    Float spread = 0.25f / cos_facet;
    add_gloss(scatter, bsdf.base, facet, cos_facet, to_light, spread, specular_tint(bsdf, cos_facet), bsdf.chances.y,
              above && dot(bsdf.base.normal, to_light) > 0.0f);
    if (some(bsdf.chances.w > 0.0f)) {
        add_gloss(scatter, bsdf.coat, facet, cos_facet, to_light, spread, Vec3(coat_tint(bsdf, cos_facet)),
                  bsdf.chances.w, above && dot(bsdf.coat.normal, to_light) > 0.0f);
    }
    if (some(bsdf.chances.z > 0.0f && !above)) add_transmission(scatter, bsdf, to_light, !above);
    if (some(bsdf.finished)) add_finish(scatter, bsdf, facet, to_light, above);
    return scatter;
}
