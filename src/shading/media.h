// The volumes that a path goes into and out of. Where two overlap, the one that it entered last fills the space.

// Per unit of length.
SHADING Vec3 absorption_in(In(Tables) tables, Uint medium) {
    Mask inside = medium != none;
    if (!some(inside)) return Vec3(0.0f);
    return select(inside, FETCH(MaterialRecord, tables.materials, select(inside, medium, Uint(0u))).absorption,
                  Vec3(0.0f));
}

// `wavelength` is a place in the spectrum. It counts only where the medium is dispersive.
SHADING Float ior_in(In(Tables) tables, Uint medium, Float wavelength) {
    Mask inside = medium != none;
    if (!some(inside)) return Float(1.0f);
    Uint index = select(inside, medium, Uint(0u));
    Float ior = dispersed_ior(FETCH(MaterialRecord, tables.materials, index).ior,
                              FETCH(FinishRecord, tables.finishes, index).dispersion, wavelength);
    return select(inside, ior, Float(1.0f));
}

// Gives the media beyond a volume's surface, whose index becomes that over its neighbour's. A surface that lies within
// the medium which fills the space becomes clear.
SHADING Media cross_boundary(In(Tables) tables, InOut(Surface) surface, Uint own, In(Media) media, Float wavelength) {
    Mask enters = surface.volume && surface.front;
    Mask leaves = surface.volume && !surface.front;
    Mask first = leaves && media.inner == own;
    Mask second = first || (leaves && media.middle == own);
    Mask third = second || (leaves && media.outer == own);
    Media beyond = Media(select(enters, own, select(first, media.middle, media.inner)),
                         select(enters, media.inner, select(second, media.outer, media.middle)),
                         select(enters, media.middle, select(third, Uint(none), media.outer)));

    Float ior = ior_in(tables, own, wavelength) / ior_in(tables, select(enters, media.inner, beyond.inner), wavelength);
    Mask buried = third && !first;
    surface.ior = select(buried, Float(1.0f), select(surface.volume, ior, surface.ior));
    if (some(buried)) {
        surface.base_colour = select(buried, Vec3(1.0f), surface.base_colour);
        surface.transmission = select(buried, Float(1.0f), surface.transmission);
        surface.metallic = select(buried, Float(0.0f), surface.metallic);
        surface.roughness = select(buried, Float(0.0f), surface.roughness);
        surface.specular = select(buried, Float(0.0f), surface.specular);
        surface.coat = select(buried, Float(0.0f), surface.coat);
        surface.finished = surface.finished && !buried;
    }
    return beyond;
}

SHADING Float henyey_greenstein(Float cosine, float g) {
    Float spread = 1.0f + g * g - 2.0f * g * cosine;
    return (1.0f - g * g) / (4.0f * pi * spread * sqrt(spread));
}
