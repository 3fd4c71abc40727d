// sample_texture() for the CPU: what a GPU's texture unit does, for one value or for lanes.

// A texel's column or row, from a whole number that may lie outside the image.
SHADING Uint wrap_texel(Float index, Float size, Uint wrap) {
    Float period = select(wrap == wrap_mirror, size + size, size);
    Float repeated = index - floor((index + 0.5f) / period) * period;
    Float wrapped = select(wrap == wrap_clamp, index, min(repeated, size + size - 1.0f - repeated));
    // The last step also keeps a coordinate that is not a number inside the image.
    return min(Uint(clamp(wrapped, Float(0.0f), size)), Uint(size) - 1u);
}

// Within 0.12% of the sRGB curve, and exact at both ends.
SHADING Float decode_srgb(Float c) {
    Float curve =
        0.00091341f + c * (0.03297323f + c * (0.51654491f + c * (0.67819441f + c * (-0.32302307f + c * 0.09439711f))));
    return select(c <= 0.04045f, c * (1.0f / 12.92f), curve);
}

SHADING Vec4 decode_texel(Uint bits, Mask srgb) {
    Vec4 stored = Vec4(Float(bits & 255u), Float(bits >> 8u & 255u), Float(bits >> 16u & 255u), Float(bits >> 24u)) *
                  (1.0f / 255.0f);
    if (!some(srgb)) return stored;
    return select(srgb, Vec4(decode_srgb(stored.x), decode_srgb(stored.y), decode_srgb(stored.z), stored.w), stored);
}

// Bilinear, in one level.
SHADING Vec4 sample_level(In(Tables) tables, In(TextureRecord) map, Vec2 uv, Uint level) {
    Vec2 size = Vec2(Float(max(Uint(map.size.x) >> level, Uint(1u))), Float(max(Uint(map.size.y) >> level, Uint(1u))));

    Vec2 place = uv * size;
    place = select((map.flags & texture_nearest) != 0u, floor(place), place - Vec2(0.5f));
    Vec2 corner = floor(place);
    Uint wrap_u = map.flags & 3u;
    Uint wrap_v = map.flags >> 2u & 3u;
    Uint left = wrap_texel(corner.x, size.x, wrap_u);
    Uint right = wrap_texel(corner.x + 1.0f, size.x, wrap_u);
    Uint top = wrap_texel(corner.y, size.y, wrap_v) * Uint(size.x);
    Uint bottom = wrap_texel(corner.y + 1.0f, size.y, wrap_v) * Uint(size.x);

    Uint entry = map.image * max_mip_levels + level;
    Mask srgb = (map.flags & texture_srgb) != 0u;
    Vec2 share = place - corner;
    Vec4 upper = mix(decode_texel(gather_texel(tables.texels, entry, top + left), srgb),
                     decode_texel(gather_texel(tables.texels, entry, top + right), srgb), share.x);
    Vec4 lower = mix(decode_texel(gather_texel(tables.texels, entry, bottom + left), srgb),
                     decode_texel(gather_texel(tables.texels, entry, bottom + right), srgb), share.x);
    return mix(upper, lower, share.y);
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
