// The squares of a footprint's narrow side and its long one, in texels.
SHADING Vec2 footprint_sides(In(TextureRecord) map, Vec2 uv_dx, Vec2 uv_dy) {
    Vec2 across = uv_dx * map.size;
    Vec2 down = uv_dy * map.size;
    Float area = across.x * down.y - across.y * down.x;
    Float long_squared = max(max(dot(across, across), dot(down, down)), Float(1e-20f));
    return Vec2(area * area / long_squared, long_squared);
}

// The coarsest level whose texels are no larger than a footprint's narrow side. A tracer's many samples a pixel do the
// rest of the filtering.
SHADING Uint traced_mip_level(In(TextureRecord) map, Vec2 uv_dx, Vec2 uv_dy) {
    Float narrow_squared = footprint_sides(map, uv_dx, uv_dy).x;
    return min((float_bits(max(narrow_squared, Float(1.0f))) - 0x3f800000u) >> 24u, map.last_level);
}
