// What shading leaves at each pixel for later passes, and its small stored form.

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

// Below the first width a reflection is one ray, and above the second it is too blurred to be worth tracing.
const float sharp_mirror_alpha = 0.008;
const float most_mirror_alpha = 0.3;

// The glossiest thing that a pixel shows.
struct Mirror {
    vec3 direction;
    float depth;  // 0 if there is nothing to trace.
    vec3 weight;
    float alpha;
    vec3 guess;  // The radiance that it was shaded with.
};

const Mirror no_mirror = Mirror(vec3(0.0, 1.0, 0.0), 0.0, vec3(0.0), 0.0, vec3(0.0));

void store_mirror(uint index, Mirror shown) {
    if (shown.weight == vec3(0.0)) shown.depth = 0.0;
    frame.mirrors.at[index] =
        PackedMirror(uvec2(packUnorm2x16(octahedron_from_direction(shown.direction)), floatBitsToUint(shown.depth)),
                     pack_halves(vec4(shown.weight, shown.alpha)), pack_radiance(shown.guess));
}

Mirror load_mirror(uint index) {
    uvec2 first = frame.mirrors.at[index].direction_and_depth;
    vec4 second = unpack_halves(frame.mirrors.at[index].weight_and_alpha);
    return Mirror(direction_from_octahedron(unpackUnorm2x16(first.x)), uintBitsToFloat(first.y), second.xyz, second.w,
                  unpack_radiance(frame.mirrors.at[index].guess));
}

// In hybrid mode, a sharp mirror has a ray for every pixel whatever the others have. Those follow the others'.
bool has_own_ray(Mirror shown) {
    return has(frame.flags, frame_is_hybrid) && frame.reflection_halvings > 0u && shown.alpha < sharp_mirror_alpha;
}

uint own_ray_index(ivec2 pixel) { return first_of_level(frame.size, 1u) + index_of(pixel); }

// One ray of a pixel's mirror. The lobe's long tail is left out, since so few rays would make noise of it.
vec3 drawn_direction(Mirror shown, vec3 to_eye, vec2 u) {
    if (shown.alpha < sharp_mirror_alpha) return shown.direction;
    Basis basis = basis_around(unit_or(to_eye + shown.direction, to_eye));
    vec3 facet = ggx_visible_facet(to_basis(basis, to_eye), vec2(shown.alpha), u * vec2(0.8, 1.0));
    vec3 direction = mirror(to_eye, from_basis(basis, facet));
    return dot(direction, basis.z) > 0.0 ? direction : shown.direction;
}

// How a pixel's glass bends and blurs what lies behind it.
struct Lens {
    vec3 behind;  // The radiance of the solid or the environment, which every pixel has.
    vec3 weight;  // The share of that which comes through glass.
    vec2 place;   // Where in the picture it comes from instead.
    vec2 fringe;  // From there to where red does.
    float blur;   // In pixels.
};

void store_lens(uint index, Lens lens) {
    frame.lenses.at[index] =
        PackedLens(pack_radiance(lens.behind), pack_halves(vec4(lens.weight, lens.blur)), lens.place, lens.fringe);
}

Lens load_lens(uint index) {
    vec4 second = unpack_halves(frame.lenses.at[index].weight_and_blur);
    return Lens(unpack_radiance(frame.lenses.at[index].behind), second.xyz, frame.lenses.at[index].place,
                frame.lenses.at[index].fringe, second.w);
}

// In a sample of forward mode's image, beside a packed radiance. A sample that nothing covers has every bit set.
const uint sample_is_unlit = 1u << 31u;
const uvec2 bare_sample = uvec2(~0u);

// In a sample of the prepass, beside a nearness.
const uint sample_covers_centre = 1u << 31u;
