// glTF's material as lobes: clear coat, sheen, specular, transmission, and diffuse to either side. Each layer gets the
// light that those above it don't reflect, and rough lobes are scaled up by what their facets would bounce again
// (Turquin, "Practical Multiple Scattering Compensation for Microfacet Models", 2019).

// The part of a Bsdf that comes from a Finish.
struct FinishLobes {
    Vec3 sheen;
    Float sheen_alpha;
    Float sheen_masking;
    Vec3 sheen_albedo;
    Vec3 translucent;
    Vec2 chances;  // Of sampling the sheen and the translucent lobe.

    Float iridescence;
    Float film_ior;
    Float film_thickness;
    Vec3 metal_f0;
    Vec3 filmed_metal;  // The weights of a film's reflectance in the specular lobe.
    Vec3 filmed_dielectric;
};

struct Bsdf {
    Vec3 to_eye;
    Vec3 face_normal;
    Vec3 diffuse_normal;
    Gloss base;
    Gloss coat;

    Vec3 diffuse;
    Vec3 f0;  // The weights of the specular lobe, less the parts that are a film or a volume's boundary.
    Vec3 f90;
    Vec3 dielectric_f0;
    Float dielectric_f90;
    Float boundary;  // The weight of a volume's boundary in the specular lobe.
    Float eta;
    Vec3 transmission;
    Mask volume;
    Float coat_weight;

    Vec3 specular_albedo;
    Vec3 transmission_albedo;
    Float coat_albedo;
    Vec4 chances;  // Of sampling diffuse, specular, transmission and coat.

    Mask finished;
    FinishLobes finish;
};

CONSTANT float coat_f0 = 0.04f;

SHADING Mask has_film(In(Bsdf) bsdf) { return bsdf.finished && bsdf.finish.iridescence > 0.0f; }

SHADING ThinFilm film_at(In(Bsdf) bsdf, Float cosine) {
    return meet_film(bsdf.finish.film_ior, bsdf.finish.film_thickness, cosine);
}

// What a facet of a volume's boundary reflects.
SHADING Vec3 boundary_tint(In(Bsdf) bsdf, Float cosine) {
    Vec3 tint = boundary_reflectance(bsdf.dielectric_f0, bsdf.dielectric_f90, cosine, bsdf.eta);
    if (!some(has_film(bsdf))) return tint;
    Float beyond = refracted_cosine(cosine, bsdf.eta);
    Vec3 filmed = film_reflectance(film_at(bsdf, select(bsdf.eta < 1.0f, beyond, cosine)), bsdf.dielectric_f0);
    return mix(tint, filmed, select(beyond > 0.0f, bsdf.finish.iridescence, Float(0.0f)));
}

// `glass` is the boundary's share of the surface.
SHADING void add_boundary(InOut(Bsdf) bsdf, In(Tables) tables, In(Surface) surface, Float glass) {
    // At an index of 1, facets would bend nothing and the refracted lobe would have no width.
    Float ior = select(abs(surface.ior - 1.0f) < 0.001f, Float(1.001f), surface.ior);
    bsdf.eta = select(bsdf.volume, select(surface.front, ior, 1.0f / ior), Float(1.0f));
    Float roughness = sqrt(0.5f * (bsdf.base.alpha + bsdf.base.alpha_along));
    Float kept = select(bsdf.base.sharp, Float(1.0f), glass_albedo(tables, bsdf.base.cos_eye, roughness, bsdf.eta));
    bsdf.boundary = glass / kept;
    bsdf.transmission += surface.base_colour * bsdf.boundary;

    // Rough facets refract where the mean normal can't, so neither lobe may lose its chance.
    Vec3 reflected = boundary_tint(bsdf, bsdf.base.cos_eye);
    reflected = select(bsdf.base.sharp, reflected, mix(reflected, Vec3(0.3f), 0.05f + 0.6f * roughness));
    bsdf.specular_albedo += reflected * glass;
    bsdf.transmission_albedo += surface.base_colour * (glass * (1.0f - largest(reflected)));
}

// `open` is the share of the light that reaches it, and then the share that gets past.
SHADING void add_sheen(InOut(Bsdf) bsdf, In(Tables) tables, In(Finish) finish, InOut(Float) open) {
    // The model's fit reflects more than all the light at some grazing angles.
    Float albedo = sheen_albedo(tables, bsdf.base.cos_eye, finish.sheen_roughness);
    bsdf.finish.sheen = select(bsdf.finished, finish.sheen_colour * (open / max(albedo, Float(1.0f))), Vec3(0.0f));
    bsdf.finish.sheen_alpha = sheen_alpha(finish.sheen_roughness);
    bsdf.finish.sheen_masking = sheen_masking(bsdf.base.cos_eye, bsdf.finish.sheen_alpha);
    bsdf.finish.sheen_albedo = bsdf.finish.sheen * albedo;
    open = max(open - largest(bsdf.finish.sheen_albedo), Float(0.0f));
}

// The film takes the place of a share of the specular lobe, whose two weights are in `shares`. `reflected` is the
// albedo of a dielectric.
SHADING void add_film(InOut(Bsdf) bsdf, Vec2 albedo, Vec2 shares, InOut(Vec3) reflected) {
    Float share = bsdf.finish.iridescence;
    Float kept = albedo.x + albedo.y;
    // The facet whose Fresnel term is the lobe's mean stands for them all.
    ThinFilm film = film_at(bsdf, 1.0f - pow(max(albedo.y / kept, Float(1e-10f)), Float(0.2f)));
    Vec3 metal = film_reflectance(film, bsdf.finish.metal_f0);
    Vec3 dielectric = film_reflectance(film, bsdf.dielectric_f0);
    Vec3 gain = Vec3(1.0f) + dielectric * (1.0f / kept - 1.0f);
    bsdf.finish.filmed_metal = (Vec3(1.0f) + metal * (1.0f / kept - 1.0f)) * (share * shares.x);
    bsdf.finish.filmed_dielectric = gain * (share * shares.y);
    bsdf.f0 = bsdf.f0 * (1.0f - share);
    bsdf.f90 = bsdf.f90 * (1.0f - share);
    bsdf.specular_albedo = bsdf.specular_albedo * (1.0f - share) +
                           (metal * bsdf.finish.filmed_metal + dielectric * bsdf.finish.filmed_dielectric) * kept;
    reflected = mix(reflected, dielectric * gain * kept, share);
}

// Gives the share of the light that gets past the coat.
SHADING Float add_coat(InOut(Bsdf) bsdf, In(Tables) tables, In(Surface) surface) {
    bsdf.coat = bsdf.base;
    bsdf.coat_weight = 0.0f;
    bsdf.coat_albedo = 0.0f;
    if (some(surface.coat > 0.0f)) {
        bsdf.coat = make_gloss(surface.coat_normal, surface.face_normal, bsdf.to_eye, surface.coat_roughness);
        Vec2 coat = ggx_albedo(tables, bsdf.coat.cos_eye, surface.coat_roughness);
        bsdf.coat_weight = surface.coat * (1.0f + coat_f0 * (1.0f / (coat.x + coat.y) - 1.0f));
        bsdf.coat_albedo = bsdf.coat_weight * (coat_f0 * coat.x + coat.y);
    }
    return 1.0f - bsdf.coat_albedo;
}

// The layers under the coat and the sheen, which `open` of the light reaches. `albedo` is the specular lobe's.
SHADING void add_base(InOut(Bsdf) bsdf, In(Tables) tables, In(Surface) surface, Vec2 albedo, Float open) {
    Float metal = open * surface.metallic;
    Float dielectric = open - metal;
    Float clear = dielectric * surface.transmission;
    bsdf.volume = surface.volume && clear > 0.0f;
    Float glass = select(bsdf.volume, clear, Float(0.0f));

    Float regained = 1.0f / (albedo.x + albedo.y) - 1.0f;
    Vec3 f0 = min(surface.specular_colour * reflectance_head_on(surface.ior), Vec3(1.0f)) * surface.specular;
    Vec3 dielectric_gain = Vec3(1.0f) + f0 * regained;
    Vec3 metal_gain = (Vec3(1.0f) + surface.base_colour * regained) * metal;
    bsdf.f0 = surface.base_colour * metal_gain + f0 * dielectric_gain * (dielectric - glass);
    bsdf.f90 = metal_gain + dielectric_gain * (surface.specular * (dielectric - glass));
    bsdf.dielectric_f0 = f0;
    bsdf.dielectric_f90 = surface.specular;
    bsdf.specular_albedo = bsdf.f0 * albedo.x + bsdf.f90 * albedo.y;
    Vec3 reflected = (f0 * albedo.x + Vec3(surface.specular * albedo.y)) * dielectric_gain;
    if (some(has_film(bsdf))) add_film(bsdf, albedo, Vec2(metal, dielectric - glass), reflected);

    Float entering = saturate(1.0f - largest(reflected));
    Float diffused = entering * (dielectric - clear);
    if (some(bsdf.finished)) {
        Float through = select(bsdf.finished, diffused * surface.finish.translucency, Float(0.0f));
        bsdf.finish.translucent = surface.finish.translucent_colour * through;
        diffused -= through;
    }
    bsdf.diffuse = surface.base_colour * diffused;
    bsdf.transmission_albedo = surface.base_colour * (entering * (clear - glass));
    bsdf.transmission = bsdf.transmission_albedo * (1.0f + regained);
    bsdf.boundary = 0.0f;
    bsdf.eta = 1.0f;
    if (some(bsdf.volume)) add_boundary(bsdf, tables, surface, glass);
}

SHADING Bsdf make_bsdf(In(Tables) tables, In(Surface) surface, Vec3 to_eye) {
    Bsdf bsdf;
    bsdf.to_eye = to_eye;
    bsdf.face_normal = surface.face_normal;
    bsdf.diffuse_normal = surface.normal;
    bsdf.base = make_gloss(surface.normal, surface.face_normal, to_eye, surface.roughness);
    bsdf.finished = surface.finished;
    bsdf.finish =
        FinishLobes(Vec3(0.0f), Float(1.0f), Float(1.0f), Vec3(0.0f), Vec3(0.0f), Vec2(0.0f),
                    select(surface.finished, surface.finish.iridescence, Float(0.0f)), surface.finish.film_ior,
                    surface.finish.film_thickness, surface.base_colour, Vec3(0.0f), Vec3(0.0f));
    Float open = add_coat(bsdf, tables, surface);
    Vec2 albedo = ggx_albedo(tables, bsdf.base.cos_eye, surface.roughness);
    if (some(surface.finished && largest(surface.finish.sheen_colour) > 0.0f))
        add_sheen(bsdf, tables, surface.finish, open);
    if (some(surface.finished && surface.finish.anisotropy > 0.0f)) {
        stretch_gloss(bsdf.base, to_eye, surface.finish.grain,
                      select(surface.finished, surface.finish.anisotropy, Float(0.0f)));
        albedo =
            select(bsdf.base.stretched,
                   stretched_albedo(tables, to_basis(grain_basis(bsdf.base), to_eye), gloss_widths(bsdf.base)), albedo);
    }
    add_base(bsdf, tables, surface, albedo, open);

    Vec4 worths =
        Vec4(average(bsdf.diffuse), average(bsdf.specular_albedo), average(bsdf.transmission_albedo), bsdf.coat_albedo);
    Vec2 others = Vec2(average(bsdf.finish.sheen_albedo), average(bsdf.finish.translucent));
    Float scale = 1.0f / max(worths.x + worths.y + worths.z + worths.w + others.x + others.y, Float(1e-30f));
    bsdf.chances = worths * scale;
    bsdf.finish.chances = others * scale;
    return bsdf;
}

SHADING Vec3 total_albedo(In(Bsdf) bsdf) {
    return bsdf.diffuse + bsdf.specular_albedo + bsdf.transmission_albedo + Vec3(bsdf.coat_albedo) +
           bsdf.finish.sheen_albedo + bsdf.finish.translucent;
}

SHADING Mask takes_light_from_behind(In(Bsdf) bsdf) { return bsdf.chances.z + bsdf.finish.chances.y > 0.0f; }

// What passes straight through a thin, smooth wall.
SHADING Vec3 window_transmittance(In(Bsdf) bsdf) {
    return select(bsdf.base.sharp && !bsdf.volume, bsdf.transmission_albedo, Vec3(0.0f));
}
