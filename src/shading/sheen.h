// The sheen of cloth, as KHR_materials_sheen gives it
// (Conty Estevez and Kulla, "Production Friendly Microfacet Sheen BRDF", 2017).

// A narrower lobe lies so near the horizon that nothing shows of it.
SHADING Float sheen_alpha(Float roughness) { return square(max(roughness, Float(0.07f))); }

SHADING Float sheen_distribution(Float cos_facet, Float alpha) {
    return (2.0f + 1.0f / alpha) * pow(max(1.0f - square(cos_facet), Float(1e-12f)), 0.5f / alpha) * (0.5f / pi);
}

SHADING Float sheen_fit(Float x, Float alpha) {
    Float t = square(1.0f - alpha);
    Float rise = (3.82987f - 0.50552f * t) * pow(max(x, Float(1e-6f)), 0.19823f - 0.03022f * t);
    return (21.5473f + 3.7772f * t) / (1.0f + rise) + (0.70367f * t - 1.9776f) * x - 4.32054f - 0.53913f * t;
}

// As ggx_masking().
SHADING Float sheen_masking(Float cosine, Float alpha) {
    Float fit = sheen_fit(min(cosine, 1.0f - cosine), alpha);
    return 0.5f + exp(select(cosine < 0.5f, fit, 2.0f * sheen_fit(Float(0.5f), alpha) - fit));
}
