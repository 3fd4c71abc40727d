// Drawing a direction from a Bsdf.

struct BsdfSample {
    Vec3 direction;
    Vec3 weight;    // The BSDF times the cosine, over the density. Zero where the sample failed.
    Float density;  // Of all the lobes that are not sharp.
    Float alpha;    // The width of the lobe that was drawn from: 1 for diffuse.
    Mask sharp;
    Mask transmitted;
};

// About +Z, from the diffuse lobe, the sheen or the translucent lobe, whose chances add up to `total`.
SHADING Vec3 wide_direction(In(Bsdf) bsdf, Float total, Vec2 u, InOut(Mask) sheen, InOut(Mask) translucent) {
    if (!some(bsdf.finished)) return cosine_direction(u);
    Vec2 shares = bsdf.finish.chances / max(total, Float(1e-30f));
    sheen = u.x < shares.x;
    translucent = !sheen && u.x < shares.x + shares.y;
    u.x = reuse(u.x, select(sheen, Float(0.0f), shares.x + select(translucent, Float(0.0f), shares.y)),
                select(sheen, shares.x, select(translucent, shares.y, 1.0f - shares.x - shares.y)));
    Vec3 direction = cosine_direction(Vec2(select(sheen, 1.0f - square(1.0f - u.x), u.x), u.y));
    return select(translucent, -direction, direction);
}

// Where `given` is set, it reflects toward `direction` as if a wide lobe had drawn that.
SHADING BsdfSample sample_bsdf_or(In(Bsdf) bsdf, Vec2 u, Mask given, Vec3 direction) {
    // The first number picks the lobe and is then used again, so that both choices are stratified together.
    Vec4 chances = bsdf.chances;
    chances.x += bsdf.finish.chances.x + bsdf.finish.chances.y;
    u.x = select(given, Float(2.0f), u.x);
    Mask coat = u.x < chances.w;
    Mask transmitted = !coat && u.x < chances.w + chances.z;
    Mask specular = !coat && !transmitted && u.x < chances.w + chances.z + chances.y;
    Mask wide = !(coat || transmitted || specular);
    Float chance = select(coat, chances.w, select(transmitted, chances.z, select(specular, chances.y, chances.x)));
    Float below =
        select(coat, Float(0.0f),
               chances.w + select(transmitted, Float(0.0f), chances.z + select(specular, Float(0.0f), chances.y)));
    u.x = reuse(u.x, below, chance);
    Mask sheen = false;
    Mask translucent = false;
    Vec3 widely = wide_direction(bsdf, chances.x, u, sheen, translucent);

    BsdfSample drawn;
    drawn.transmitted = transmitted || (wide && translucent && !given);
    drawn.sharp = (coat && bsdf.coat.sharp) || ((specular || transmitted) && bsdf.base.sharp);
    drawn.alpha = select(wide, Float(1.0f), select(coat, bsdf.coat.alpha, bsdf.base.alpha));

    Basis basis =
        basis_around(select(wide && !sheen, bsdf.diffuse_normal, select(coat, bsdf.coat.normal, bsdf.base.normal)));
    Vec2 widths = Vec2(drawn.alpha);
    Mask stretched = bsdf.base.stretched && (specular || transmitted);
    if (some(stretched)) {
        basis.x = select(stretched, bsdf.base.grain, basis.x);
        basis.y = select(stretched, cross(basis.z, basis.x), basis.y);
        widths.x = select(stretched, bsdf.base.alpha_along, widths.x);
    }
    Vec3 to_eye = to_basis(basis, bsdf.to_eye);
    Vec3 facet = select(drawn.sharp, Vec3(0.0f, 0.0f, 1.0f), ggx_visible_facet(to_eye, widths, u));
    Vec3 local = select(wide, widely, mirror(to_eye, facet));
    if (some(transmitted)) {
        Vec3 through = select(bsdf.volume, refracted(to_eye, facet, bsdf.eta), Vec3(local.x, local.y, -local.z));
        Mask trapped = bsdf.volume && refracted_cosine(dot(to_eye, facet), bsdf.eta) <= 0.0f;
        local = select(transmitted, select(trapped, Vec3(0.0f, 0.0f, 1.0f), through), local);
    }
    drawn.direction = normalize(select(given, direction, from_basis(basis, local)));

    Mask above = dot(drawn.direction, bsdf.face_normal) > 0.0f;
    Scatter scatter = evaluate_bsdf(bsdf, drawn.direction, above);
    drawn.density = scatter.density;
    if (some(drawn.sharp)) {
        Vec3 tint = select(transmitted, transmission_tint(bsdf, to_eye.z), specular_tint(bsdf, to_eye.z));
        scatter.value = select(drawn.sharp, select(coat, Vec3(coat_tint(bsdf, to_eye.z)), tint), scatter.value);
        scatter.density = select(drawn.sharp, chance, scatter.density);
    }
    Mask valid =
        (given || (local.z > 0.0f) != drawn.transmitted) && (above != drawn.transmitted) && scatter.density > 1e-20f;
    drawn.weight = select(valid, scatter.value / scatter.density, Vec3(0.0f));
    return drawn;
}

SHADING BsdfSample sample_bsdf(In(Bsdf) bsdf, Vec2 u) { return sample_bsdf_or(bsdf, u, Mask(false), Vec3(0.0f)); }
