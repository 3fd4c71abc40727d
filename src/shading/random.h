// Sobol points, shuffled and Owen-scrambled by hashing (Burley, "Practical Hash-based Owen Scrambling", 2020).
// Each pair of dimensions is its own shuffle of the first two, so a path never runs out of good ones.

SHADING Uint hash(Uint x) {
    x = (x ^ (x >> 16u)) * 0x21f0aaadu;
    x = (x ^ (x >> 15u)) * 0x735a2d97u;
    return x ^ (x >> 15u);
}

// Each bit is flipped by a hash of those below it, which is Owen's scrambling of the reversed number.
SHADING Uint scramble_reversed(Uint x, Uint seed) {
    x = x ^ (x * 0x3d20adeau);
    x = (x + seed) * ((seed >> 16u) | 1u);
    x = x ^ (x * 0x05526c56u);
    return x ^ (x * 0x53a22864u);
}

SHADING Float unit_from_reversed(Uint x) { return Float(reverse_bits(x) >> 8u) * (1.0f / 16777216.0f); }

// One sample of one pixel.
struct Sequence {
    Uint pixel_seed;
    Uint reversed_index;
};

SHADING Sequence start_sequence(Uint pixel, Uint index, uint seed) {
    return Sequence(hash(pixel ^ hash(Uint(seed + 0x9e3779b9u))), reverse_bits(index));
}

SHADING Float random_1d(In(Sequence) sequence, Uint dimension) {
    Uint seed = hash(sequence.pixel_seed + dimension * 0x9e3779b9u);
    Uint index = reverse_bits(scramble_reversed(sequence.reversed_index, seed));
    return unit_from_reversed(scramble_reversed(index, hash(seed + 1u)));
}

SHADING Vec2 random_2d(In(Sequence) sequence, Uint dimension) {
    Uint seed = hash(sequence.pixel_seed + dimension * 0x9e3779b9u);
    Uint index = reverse_bits(scramble_reversed(sequence.reversed_index, seed));
    // Sobol's second matrix is Pascal's triangle modulo 2, which factors into five shifts.
    Uint second = index ^ (index >> 16u);
    second = second ^ ((second >> 8u) & 0x00ff00ffu);
    second = second ^ ((second >> 4u) & 0x0f0f0f0fu);
    second = second ^ ((second >> 2u) & 0x33333333u);
    second = second ^ ((second >> 1u) & 0x55555555u);
    return Vec2(unit_from_reversed(scramble_reversed(index, hash(seed + 1u))),
                unit_from_reversed(scramble_reversed(second, hash(seed + 2u))));
}

// What is left of a number that fell in [low, low + width), spread over [0, 1) again.
SHADING Float reuse(Float u, Float low, Float width) {
    return clamp((u - low) / max(width, Float(1e-30f)), Float(0.0f), Float(0.99999994f));
}
