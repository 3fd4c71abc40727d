// What depends on the wavelength of light: a thin film's colours, and dispersion.

// The mean cosine of the phase that a path of this many nanometres adds, over the light of each primary. It is the
// Fourier transform of Gaussians that are fitted to the CIE's observer.
SHADING Vec3 film_fringe(Float path) {
    Float fade = -1e-7f * square(path);
    Vec3 tristimulus = Vec3(0.84659f * on_circle(1.681e-3f * path).x * exp(1.70854f * fade) +
                                0.15387f * on_circle(2.2399e-3f * path).x * exp(1.78766f * fade),
                            1.00022f * on_circle(1.7953e-3f * path).x * exp(3.67331f * fade),
                            1.00112f * on_circle(2.2084e-3f * path).x * exp(2.61035f * fade));
    return Vec3(dot(tristimulus, Vec3(3.2404542f, -1.5371385f, -0.4985314f)),
                dot(tristimulus, Vec3(-0.969266f, 1.8760108f, 0.041556f)),
                dot(tristimulus, Vec3(0.0556434f, -0.2040259f, 1.0572252f)));
}

// A thin film, as one direction meets it (Belcour and Barla, "A Practical Extension to Microfacet Theory for the
// Modeling of Varying Iridescence", 2017, as KHR_materials_iridescence simplifies it).
struct ThinFilm {
    Float ior;
    Float top;      // The reflectance of its outer face.
    Float grazing;  // Schlick's share within it.
    Vec3 once;      // The fringes of light that crosses it and back once, and twice.
    Vec3 twice;
};

SHADING ThinFilm meet_film(Float ior, Float thickness, Float cosine) {
    Float inside = refracted_cosine(cosine, ior);
    Float path = 2.0f * ior * thickness * inside;
    return ThinFilm(ior, mix(reflectance_head_on(ior), Float(1.0f), schlick(cosine)), schlick(inside),
                    film_fringe(path), film_fringe(2.0f * path));
}

// Light turns half a wave where it is reflected by something denser.
SHADING Float film_primary(In(ThinFilm) film, Float f0, Float once, Float twice) {
    Float root = sqrt(min(f0, Float(0.9999f)));
    Float ratio = (1.0f + root) / ((1.0f - root) * film.ior);
    Float bottom = mix(reflectance_head_on(ratio), Float(1.0f), film.grazing);
    Float round_trip = clamp(film.top * bottom, Float(1e-5f), Float(0.9999f));
    Float from_within = square(1.0f - film.top) * bottom / (1.0f - round_trip);
    Float fringes = sqrt(round_trip) * once * sign_of(1.0f - ratio) + round_trip * twice;
    return saturate(film.top + from_within + 2.0f * (from_within - (1.0f - film.top)) * fringes);
}

// Over a base that would reflect `f0` head-on.
SHADING Vec3 film_reflectance(In(ThinFilm) film, Vec3 f0) {
    return Vec3(film_primary(film, f0.x, film.once.x, film.twice.x),
                film_primary(film, f0.y, film.once.y, film.twice.y),
                film_primary(film, f0.z, film.once.z, film.twice.z));
}

// The spectrum runs from 0 at 435 nm to 1 at 645 nm. Its colours have a mean of white.
SHADING Vec3 spectrum_colour(Float place) {
    Float red = saturate(3.0f * place - 1.5f);
    Float blue = saturate(1.5f - 3.0f * place);
    return Vec3(red, 1.0f - red - blue, blue) * 3.0f;
}

// Cauchy's equation, through the index at 587.56 nm and with an Abbe number of 20 / `dispersion`.
SHADING Float dispersed_ior(Float ior, Float dispersion, Float place) {
    Float shift = 523655.0f / square(435.0f + 210.0f * place) - 1.5168f;
    return max(ior + (ior - 1.0f) * dispersion * 0.05f * shift, Float(1.0f));
}
