// The shape of a reflection probe or a post-process volume, as both C++ and GLSL. C++ reads it through volumes.h.

struct VolumeRecord {
    vec3 centre;
    mat3 volume_from_render;  // A rotation.
    vec3 half_size;
    float blend;  // Above 0.
    uint sphere;
    uint unused;
};

// 1 inside, and 0 from `blend` outside on.
SHADING float volume_weight(In(VolumeRecord) volume, vec3 position) {
    vec3 own = volume.volume_from_render * (position - volume.centre);
    float outside =
        volume.sphere != 0u ? length(own) - volume.half_size.x : length(max(abs(own) - volume.half_size, 0.0f));
    return 1.0f - smoothstep(0.0f, volume.blend, outside);
}

// From the centre to where a ray leaves. A ray from outside is taken to start on the surface.
SHADING vec3 volume_exit(In(VolumeRecord) volume, vec3 position, vec3 direction) {
    vec3 own = volume.volume_from_render * (position - volume.centre);
    vec3 way = volume.volume_from_render * direction;
    float along = 0.0f;
    if (volume.sphere != 0u) {
        own *= min(volume.half_size.x / max(length(own), 1e-30f), 1.0f);
        along = safe_sqrt(square(dot(own, way)) + square(volume.half_size.x) - dot(own, own)) - dot(own, way);
    } else {
        own = clamp(own, -volume.half_size, volume.half_size);
        vec3 ahead = vec3(sign_of(way.x), sign_of(way.y), sign_of(way.z));
        along = -largest((own * ahead - volume.half_size) / max(abs(way), 1e-9f));
    }
    return (own + way * along) * volume.volume_from_render;
}
