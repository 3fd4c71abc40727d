// Drawing a direction from a Bsdf.

struct BsdfSample {
    Vec3 direction;
    Vec3 weight;    // The BSDF times the cosine, over the density. Zero where the sample failed.
    Float density;  // Of all the lobes that are not sharp.
    Float alpha;    // The width of the lobe that was drawn from: 1 for diffuse.
    Mask sharp;
    Mask transmitted;
};

SHADING BsdfSample sample_bsdf(In(Bsdf) bsdf, Vec2 u) {
    // The first number picks the lobe and is then used again, so that both choices are stratified together.
    Vec4 chances = bsdf.chances;
    Mask coat = u.x < chances.w;
    Mask transmitted = !coat && u.x < chances.w + chances.z;
    Mask specular = !coat && !transmitted && u.x < chances.w + chances.z + chances.y;
    Mask diffuse = !(coat || transmitted || specular);
    Float chance = select(coat, chances.w, select(transmitted, chances.z, select(specular, chances.y, chances.x)));
    Float below =
        select(coat, Float(0.0f),
               chances.w + select(transmitted, Float(0.0f), chances.z + select(specular, Float(0.0f), chances.y)));
    u.x = reuse(u.x, below, chance);

    BsdfSample drawn;
    drawn.transmitted = transmitted;
    drawn.sharp = (coat && bsdf.coat.sharp) || ((specular || transmitted) && bsdf.base.sharp);
    drawn.alpha = select(diffuse, Float(1.0f), select(coat, bsdf.coat.alpha, bsdf.base.alpha));
    Basis basis = basis_around(select(diffuse, bsdf.diffuse_normal, select(coat, bsdf.coat.normal, bsdf.base.normal)));
    Vec3 to_eye = to_basis(basis, bsdf.to_eye);
    Vec3 facet = select(drawn.sharp, Vec3(0.0f, 0.0f, 1.0f), ggx_visible_facet(to_eye, drawn.alpha, u));
    Vec3 local = select(diffuse, cosine_direction(u), mirror(to_eye, facet));
    if (some(transmitted)) {
        Vec3 through = select(bsdf.volume, refracted(to_eye, facet, bsdf.eta), Vec3(local.x, local.y, -local.z));
        Mask trapped = bsdf.volume && refracted_cosine(dot(to_eye, facet), bsdf.eta) <= 0.0f;
        local = select(transmitted, select(trapped, Vec3(0.0f, 0.0f, 1.0f), through), local);
    }
    drawn.direction = normalize(from_basis(basis, local));

    Mask above = dot(drawn.direction, bsdf.face_normal) > 0.0f;
    Scatter scatter = evaluate_bsdf(bsdf, drawn.direction, above);
    drawn.density = scatter.density;
    if (some(drawn.sharp)) {
        Vec3 tint = select(transmitted, transmission_tint(bsdf, to_eye.z), specular_tint(bsdf, to_eye.z));
        scatter.value = select(drawn.sharp, select(coat, Vec3(coat_tint(bsdf, to_eye.z)), tint), scatter.value);
        scatter.density = select(drawn.sharp, chance, scatter.density);
    }
    Mask valid = ((local.z > 0.0f) != transmitted) && (above != transmitted) && scatter.density > 1e-20f;
    drawn.weight = select(valid, scatter.value / scatter.density, Vec3(0.0f));
    return drawn;
}
