// Bloom takes a share of the light above white from where it is, and spreads it over a row of ever smaller levels.

// The cap keeps one pixel of sun from whiting out the picture.
vec3 above_white(vec4 lit) {
    float level = largest(lit.rgb) * frame.display.exposure;
    return level > 1.0 ? lit.rgb * (min(level - 1.0, 1000.0) / level) : vec3(0.0);
}

uint first_glow_texel(uint level) { return first_of_level(frame.picture_size, level); }
uvec2 glow_size(uint level) { return halved(frame.picture_size, level + 1u); }
