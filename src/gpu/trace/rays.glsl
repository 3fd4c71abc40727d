// Casting a ray. The shader has included payload.glsl.

layout(location = 0) rayPayloadEXT Payload payload;

const uint mask_all = mask_solid | mask_window | mask_glass;

struct Ray {
    vec3 origin;
    vec3 direction;
    float reach;
    Sequence sequence;
    uint dimension;
};

// With gl_RayFlagsTerminateOnFirstHitEXT, it gives any hit and not the nearest.
HitRecord cast_ray(Ray ray, float from, uint mask, uint rules, uint flags) {
    payload = Payload(uvec3(ray.sequence.pixel_seed, ray.sequence.reversed_index, ray.dimension), none, ray.reach,
                      far_away, 2.0 * far_away, rules);
    if (has(rules, skip_backs | skip_averted_fronts)) flags |= gl_RayFlagsNoOpaqueEXT;
    // Vulkan leaves a ray with a stray value undefined.
    if (largest(abs(ray.origin) + abs(ray.direction)) < far_away && from < ray.reach)
        traceRayEXT(accelerationStructureEXT(frame.bvh.top), flags, mask, 0u, 0u, 0u, ray.origin, from, ray.direction,
                    ray.reach, 0);
    return HitRecord(uintBitsToFloat(payload.words.xy), payload.part, payload.words.z, payload.distance);
}

HitRecord find_blocker(Ray ray, uint mask, uint rules) {
    return cast_ray(ray, 0.0, mask, rules, gl_RayFlagsTerminateOnFirstHitEXT);
}

bool is_from_behind(HitRecord hit, vec3 direction) {
    return hit.part != none && is_single_sided(material_flags_of(hit.part)) &&
           dot(front_normal(hit.part, hit.triangle), direction) > 0.0;
}
