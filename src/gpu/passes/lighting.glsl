// The light that a point gives back, from the punctual lights and from all around.

#include "gpu/passes/environment.glsl"
#include "gpu/passes/lamp_cells.glsl"
#include "gpu/passes/probes.glsl"
#include "gpu/passes/shadows.glsl"

// Adds the suns, and the lamps of the point's cell, to `radiance`.
void add_direct_light(inout vec3 radiance, Bsdf bsdf, vec3 position, vec3 smooth_normal) {
    // A simpler mesh may lie this far under the one that casts the shadows.
    vec3 lifted = position + smooth_normal * (0.5 * frame.lod_error * pixel_size_at(depth_of(position)));
    uint cell = frame.lamp_words > 0u ? lamp_cell_of(position) : 0u;
    uint words = 0u;
    uint bits = 0u;
    for (uint i = 0u;; ++i) {
        bool sun = i < frame.tables.sun_count;
        while (!sun && bits == 0u && 32u * words < frame.tables.lamp_count) bits = lamps_in(cell, words++);
        if (!sun && bits == 0u) break;
        uint lamp = min(32u * (words - 1u) + uint(findLSB(bits)), max(frame.tables.lamp_count, 1u) - 1u);
        bits &= bits - 1u;
        LightSample light =
            sun ? sun_light(frame.tables.suns.at[i]) : lamp_light(frame.tables.lamps.at[lamp], position);
        if (dot(light.direction, smooth_normal) <= 0.0 || largest(light.value) <= 0.0) continue;
        vec3 brought = evaluate_bsdf(bsdf, light.direction, true).value * light.value;
        // A faint lamp's shadow needs no filter, and a very faint one's can't be seen.
        float share = largest(brought) / max(largest(radiance), 1e-30);
        if (i == 0u && sun) brought *= sunlight(lifted, bsdf.face_normal, smooth_normal);
        if (!sun && share > 0.005) brought *= lamplight(lamp, lifted, bsdf.face_normal, smooth_normal, share > 0.1);
        radiance += brought;
    }
}

// The light from all around, and the lobe that is best worth tracing. What hides the light reflects some of it too.
vec3 ambient_light(Bsdf bsdf, vec3 position, vec3 smooth_normal, vec4 open, inout Mirror best) {
    Ambience around;
    Ambience mirrored;
    read_probes(position, bsdf.face_normal, smooth_normal, 0.2 * bsdf.to_eye + open.xyz,
                lobe_axis(bsdf.base, bsdf.to_eye), around, mirrored);
    vec3 kept = open.w / max(1.0 - min(total_albedo(bsdf), 1.0) * (1.0 - open.w), 1e-4);
    vec3 radiance = bsdf.diffuse * (diffuse_environment(bsdf.diffuse_normal) * around.clear + around.radiance) * kept;
    for (int lobe = 0; lobe < (bsdf.coat_albedo > 0.0 ? 2 : 1); ++lobe) {
        Gloss gloss = lobe == 0 ? bsdf.base : bsdf.coat;
        vec3 weight = lobe == 0 ? bsdf.specular_albedo : vec3(bsdf.coat_albedo);
        vec3 axis = lobe_axis(gloss, bsdf.to_eye);
        vec4 local = glossy_probes(position, axis, gloss.alpha);
        vec3 guess = (local.rgb +
                      (glossy_environment(axis, gloss.alpha) * mirrored.clear + mirrored.radiance) * (1.0 - local.w)) *
                     kept;
        radiance += weight * guess;
        vec3 traced = weight * (1.0 - smoothstep(0.5 * most_mirror_alpha, most_mirror_alpha, gloss.alpha));
        if (largest(traced) > largest(best.weight))
            best = Mirror(mirror(bsdf.to_eye, gloss.normal), best.depth, traced, gloss.alpha, guess);
    }
    return radiance;
}

// In w, the share of the light from all around that gets past nearby surfaces. The rest points away from them.
vec4 openness(ivec2 pixel) {
    return frame.occlusion_directions > 0u ? unpackSnorm4x8(frame.occlusion.at[index_of(pixel)])
                                           : vec4(0.0, 0.0, 0.0, 1.0);
}
