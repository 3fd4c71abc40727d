// Bloom takes a share of the light above white from where it is, and spreads it over a row of ever smaller levels.

// The cap keeps one pixel of sun from whiting out the picture.
SHADING Vec3 above_white(Vec4 lit) {
    Float level = max(largest(xyz(lit)) * frame.display.exposure, Float(1.0f));
    return xyz(lit) * (min(level - 1.0f, Float(1000.0f)) / level);
}

SHADING uint first_glow_texel(uint level) { return first_of_level(frame.picture_size, level); }
SHADING uvec2 glow_size(uint level) { return halved(frame.picture_size, level + 1u); }

// On the way down, a level blurs the one before. The first blurs `lit`.
SHADING Vec3 glow_from_finer(Array(vec4) lit, uint level, Vec2 texel) {
    const vec4 weights = vec4(1.0f, 3.0f, 3.0f, 1.0f) / 8.0f;
    Array(vec4) finer = level == 0u ? lit : frame.glow;
    uint first = first_glow_texel(level == 0u ? 0u : level - 1u);
    Vec3 sum = Vec3(0.0f);
    UNROLLED for (int i = 0; i < 16; ++i) {
        Vec4 value = read_within(finer, first, halved(frame.picture_size, level),
                                 texel * 2.0f + Vec2(float((i & 3) - 1), float((i >> 2) - 1)));
        sum += (level == 0u ? above_white(value) : xyz(value)) * (weights[i & 3] * weights[i >> 2]);
    }
    return sum;
}

// On the way up, it takes in the one after, by a quadratic B-spline.
SHADING Vec3 glow_with_coarser(uint level, Vec2 texel) {
    // Of the light that reaches a level, the share that goes on to the wider ones.
    const float onward = 0.7f;
    const vec3 weights = vec3(9.0f, 22.0f, 1.0f) / 32.0f;
    Vec2 middle = floor(texel * 0.5f);
    Vec2 away = Vec2(1.0f) - (texel - middle * 2.0f) * 2.0f;
    uint first = first_glow_texel(level + 1u);
    Vec3 sum = Vec3(0.0f);
    UNROLLED for (int y = 0; y < 3; ++y) {
        UNROLLED for (int x = 0; x < 3; ++x) {
            Vec2 other = middle + away * Vec2(float(x - 1), float(y - 1));
            sum += xyz(read_within(frame.glow, first, glow_size(level + 1u), other)) * (weights[x] * weights[y]);
        }
    }
    return mix(xyz(read_within(frame.glow, first_glow_texel(level), glow_size(level), texel)), sum, Float(onward));
}

// Adds the glow, and exposes, grades and tone-maps a pixel into sRGB.
SHADING Uint developed(Vec2 pixel, Vec4 lit, Vec4 unlit) {
    if (frame.display.bloom > 0.0f) {
        Vec3 glow = xyz(read_between(frame.glow, 0u, glow_size(0u), (pixel + Vec2(0.5f)) * 0.5f));
        lit += Vec4((glow * lit.w - above_white(lit)) * frame.display.bloom, 0.0f);
    }
    return pack_srgb(develop_pixel(frame.display, lit, unlit));
}
