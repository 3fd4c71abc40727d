// What glass shows of another part of the picture. Each side defines behind_glass(index), as a pixel's Lens has it.

// What bending adds to the light that a lens was given. `glass` is a nearness: whatever is nearer can't show in it.
SHADING Vec3 refraction(In(Lens) lens, Float glass) {
    const int blur_taps = 16;
    // Taps go from blue's place to red's, and count for the colours that come that way.
    Mask fringed = dot(lens.fringe, lens.fringe) > 0.01f;
    int taps = some(lens.blur >= 0.5f || fringed) ? blur_taps : 1;
    Vec3 total = Vec3(1e-6f);
    Vec3 sum = lens.behind * total;
    for (int i = 0; i < taps; ++i) {
        // A spiral over a disc, which turns from one sample to the next.
        Float turns = 0.618034f * float(i) + 0.7548777f * float(frame.sample_number);
        Vec2 around = on_circle(turns - floor(turns)) * (lens.blur * sqrt(Float((float(i) + 0.5f) / float(blur_taps))));
        Float wavelength = unit_from_reversed(Uint(uint(i))) + 0.5f / float(blur_taps);
        Vec2 place = lens.place + lens.fringe * ((wavelength - 0.5f) / 0.32f) + around;
        Uint index = index_in(within(place, frame.size), frame.size);
        Mask shows = nearness_of(index) < glass;
        if (!some(shows)) continue;
        Vec3 weight = select(shows, select(fringed, spectrum_colour(wavelength), Vec3(1.0f)), Vec3(0.0f));
        sum += behind_glass(index) * weight;
        total += weight;
    }
    return lens.weight * (sum / total - lens.behind);
}
