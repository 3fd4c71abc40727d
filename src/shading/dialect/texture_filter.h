// sample_texture() for the CPU: what a GPU's texture unit does, for one value or for lanes.

// The two columns or rows that a coordinate lies between, and the second one's share.
struct TexelPair {
    Uint first;
    Uint second;
    Float share;
};

INLINED TexelPair texels_around(Float coordinate, Uint count, Uint wrap, Mask nearest) {
    Mask repeats = wrap != wrap_clamp && wrap != wrap_mirror;
    Float mirrored = abs(coordinate - 2.0f * floor(0.5f * coordinate + 0.5f));
    Float inside = select(repeats, coordinate - floor(coordinate), select(wrap == wrap_mirror, mirrored, coordinate));
    // One more than the first texel's number, with the share in its fraction.
    Float place = clamp(inside, Float(0.0f), Float(1.0f)) * Float(count);
    place = select(nearest, floor(place) + 1.0f, place + 0.5f);
    // This also keeps a coordinate that is not a number inside the image.
    Uint next = min(Uint(place), count);
    Uint last = count - 1u;
    return TexelPair(select(next == 0u, select(repeats, last, Uint(0u)), next - 1u),
                     select(next == count, select(repeats, Uint(0u), last), next), place - floor(place));
}

// Within 0.12% of the sRGB curve, and exact at both ends.
SHADING Float decode_srgb(Float c) {
    Float curve =
        0.00091341f + c * (0.03297323f + c * (0.51654491f + c * (0.67819441f + c * (-0.32302307f + c * 0.09439711f))));
    return select(c <= 0.04045f, c * (1.0f / 12.92f), curve);
}

INLINED Vec4 decode_texel(Uint bits, Mask srgb) {
    Vec4 stored = Vec4(Float(bits & 255u), Float(bits >> 8u & 255u), Float(bits >> 16u & 255u), Float(bits >> 24u)) *
                  (1.0f / 255.0f);
    if (!some(srgb)) return stored;
    return select(srgb, Vec4(decode_srgb(stored.x), decode_srgb(stored.y), decode_srgb(stored.z), stored.w), stored);
}

// Bilinear, in one level.
SHADING Vec4 sample_level(In(Tables) tables, In(TextureRecord) map, Vec2 uv, Uint level) {
    Uint width = max(Uint(map.size.x) >> level, Uint(1u));
    Mask nearest = (map.flags & texture_nearest) != 0u;
    TexelPair columns = texels_around(uv.x, width, map.flags & 3u, nearest);
    TexelPair rows = texels_around(uv.y, max(Uint(map.size.y) >> level, Uint(1u)), map.flags >> 2u & 3u, nearest);
    Uint top = rows.first * width;
    Uint bottom = rows.second * width;

    Uint entry = map.image * max_mip_levels + level;
    Mask srgb = (map.flags & texture_srgb) != 0u;
    Vec4 upper = mix(decode_texel(gather_texel(tables.texels, entry, top + columns.first), srgb),
                     decode_texel(gather_texel(tables.texels, entry, top + columns.second), srgb), columns.share);
    Vec4 lower = mix(decode_texel(gather_texel(tables.texels, entry, bottom + columns.first), srgb),
                     decode_texel(gather_texel(tables.texels, entry, bottom + columns.second), srgb), columns.share);
    return mix(upper, lower, rows.share);
}

// A kernel that defines RASTERISED has few samples a pixel. So it blends two levels, where it is well between them, and
// their texels are at least half as long as the footprint.
SHADING Vec4 sample_texture(In(Tables) tables, In(TextureRecord) map, Vec2 uv, Vec2 uv_dx, Vec2 uv_dy) {
    if (!is_rasterised) return sample_level(tables, map, uv, traced_mip_level(map, uv_dx, uv_dy));
    Vec2 sides = footprint_sides(map, uv_dx, uv_dy);
    // A float's bits are close to its logarithm.
    Float level = Float(float_bits(max(max(sides.x, 0.25f * sides.y), Float(1.0f))) - 0x3f800000u) * 0x1p-24f;
    Uint finer = min(Uint(level + 0.25f), map.last_level);
    Float share = select(finer < map.last_level, 2.0f * (level - Float(finer)) - 0.5f, Float(0.0f));
    Vec4 texel = sample_level(tables, map, uv, finer);
    if (!some(share > 0.0f)) return texel;
    return mix(texel, sample_level(tables, map, uv, min(finer + 1u, map.last_level)), max(share, Float(0.0f)));
}
