// From radiance to the colour on a display. Both are linear, with sRGB's primaries.

SHADING Vec3 within_display(Vec3 colour) { return Vec3(saturate(colour.x), saturate(colour.y), saturate(colour.z)); }

// Khronos PBR Neutral, as its specification gives it.
SHADING Vec3 tone_neutral(Vec3 colour) {
    Float least = min(colour.x, min(colour.y, colour.z));
    colour = colour - Vec3(select(least < 0.08f, least - 6.25f * least * least, Float(0.04f)));
    Float peak = max(largest(colour), Float(0.76f));
    Float shown = 1.0f - 0.24f * 0.24f / (peak - 0.52f);
    return mix(Vec3(shown), colour * (shown / peak), 1.0f / (0.15f * (peak - shown) + 1.0f));
}

// Wrensch's polynomial for the default contrast of Sobotka's AgX, over its 16.5 stops.
SHADING Float agx_curve(Float value) {
    Float x = saturate((log2(max(value, Float(1e-10f))) + 12.47393f) / 16.5f);
    return -0.00232f + x * (0.1191f + x * (0.4298f + x * (-6.868f + x * (31.96f + x * (-40.14f + x * 15.5f)))));
}

SHADING Vec3 tone_agx(Vec3 colour) {
    Vec3 curved = Vec3(agx_curve(dot(colour, Vec3(0.842479f, 0.078434f, 0.079224f))),
                       agx_curve(dot(colour, Vec3(0.042328f, 0.878469f, 0.079166f))),
                       agx_curve(dot(colour, Vec3(0.042376f, 0.078434f, 0.879143f))));
    Vec3 encoded = max(
        Vec3(dot(curved, Vec3(1.196879f, -0.098021f, -0.099030f)), dot(curved, Vec3(-0.052897f, 1.151903f, -0.098961f)),
             dot(curved, Vec3(-0.052972f, -0.098043f, 1.151074f))),
        Vec3(1e-10f));
    return Vec3(pow(encoded.x, Float(2.2f)), pow(encoded.y, Float(2.2f)), pow(encoded.z, Float(2.2f)));
}

// Hill's fit of the ACES 1 rendering and sRGB output transforms.
SHADING Vec3 tone_aces(Vec3 colour) {
    Vec3 v = Vec3(dot(colour, Vec3(0.59719f, 0.35458f, 0.04823f)), dot(colour, Vec3(0.07600f, 0.90834f, 0.01566f)),
                  dot(colour, Vec3(0.02840f, 0.13383f, 0.83777f)));
    v = (v * (v + Vec3(0.0245786f)) - Vec3(0.000090537f)) / (v * (v * 0.983729f + Vec3(0.432951f)) + Vec3(0.238081f));
    return Vec3(dot(v, Vec3(1.60475f, -0.53108f, -0.07367f)), dot(v, Vec3(-0.10208f, 1.10813f, -0.00605f)),
                dot(v, Vec3(-0.00327f, -0.07276f, 1.07602f)));
}

SHADING Vec3 tone_mapped(Vec3 colour, uint tone_map) {
    colour = min(max(colour, Vec3(0.0f)), Vec3(1e6f));
    if (tone_map == tone_map_neutral) return within_display(tone_neutral(colour));
    if (tone_map == tone_map_agx) return within_display(tone_agx(colour));
    return within_display(tone_map == tone_map_aces ? tone_aces(colour) : colour);
}

// Of exposed radiance. Contrast turns about middle grey.
SHADING Vec3 graded(In(Display) display, Vec3 colour) {
    colour = colour * Vec3(display.balance);
    Float level = max(luminance(colour), Float(1e-10f));
    if (display.saturation != 1.0f) colour = mix(Vec3(level), colour, Float(display.saturation));
    if (display.contrast != 1.0f)
        colour = colour * pow(min(level / 0.18f, Float(1e6f)), Float(display.contrast - 1.0f));
    return colour;
}

// A pixel's two layers are premultiplied by the share of it that each covers. The unlit one keeps its own
// colour, as the background does. The result has straight alpha.
SHADING Vec4 develop_pixel(In(Display) display, Vec4 lit, Vec4 unlit) {
    Vec3 shown =
        tone_mapped(graded(display, xyz(lit) * (display.exposure / max(lit.w, Float(1e-6f)))), display.tone_map);
    Vec4 pixel = Vec4(shown * lit.w, lit.w) + unlit;
    pixel += Vec4(display.background) * saturate(1.0f - pixel.w);
    return Vec4(within_display(xyz(pixel) / max(pixel.w, Float(1e-6f))), saturate(pixel.w));
}
