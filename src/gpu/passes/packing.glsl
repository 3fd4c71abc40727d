// Small stored forms.

// 21 bits for each primary: a float's exponent and 13 bits of its fraction. It needs no exposure to stay in range.
// The top bit is left clear.
uvec2 pack_radiance(vec3 radiance) {
    uvec3 bits = (floatBitsToUint(clamp(radiance, 0.0, 1e37)) & 0x7fffffffu) + 0x200u >> 10u;
    return uvec2(bits.r | bits.g << 21u, bits.g >> 11u | bits.b << 10u);
}

vec3 unpack_radiance(uvec2 packed) {
    return uintBitsToFloat((uvec3(packed.x, packed.x >> 21u | packed.y << 11u, packed.y >> 10u) & 0x1fffffu) << 10u);
}

uvec2 pack_halves(vec4 values) { return uvec2(packHalf2x16(values.xy), packHalf2x16(values.zw)); }
vec4 unpack_halves(uvec2 packed) { return vec4(unpackHalf2x16(packed.x), unpackHalf2x16(packed.y)); }

// In a sample of forward mode's image, beside a packed radiance. A sample that nothing covers has every bit set.
const uint sample_is_unlit = 1u << 31u;
const uvec2 bare_sample = uvec2(~0u);

// In a sample of the prepass, beside a nearness.
const uint sample_covers_centre = 1u << 31u;
