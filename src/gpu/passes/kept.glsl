// What shading leaves at each pixel for later passes.

// Radiance is stored as a probe stores it.
uvec3 pack_ambience(Ambience light) {
    vec3 radiance = light.radiance / max(frame.probe_brightness, 1e-30);
    return uvec3(packHalf2x16(vec2(light.clear.r, radiance.r)), packHalf2x16(vec2(light.clear.g, radiance.g)),
                 packHalf2x16(vec2(light.clear.b, radiance.b)));
}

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

void store_lens(uint index, Lens lens) {
    frame.lenses.at[index] =
        PackedLens(pack_radiance(lens.behind), pack_halves(vec4(lens.weight, lens.blur)), lens.place, lens.fringe);
}

Lens load_lens(uint index) {
    vec4 second = unpack_halves(frame.lenses.at[index].weight_and_blur);
    return Lens(unpack_radiance(frame.lenses.at[index].behind), second.xyz, frame.lenses.at[index].place,
                frame.lenses.at[index].fringe, second.w);
}
