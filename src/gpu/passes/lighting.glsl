// The light that a point gives back, from the punctual lights and from all around.

#include "gpu/passes/environment.glsl"
#include "gpu/passes/lamp_cells.glsl"
#include "gpu/passes/probes.glsl"
#include "gpu/passes/shadows.glsl"

// How a point's shadows are found.
struct Shadowing {
    float sun;     // The share of the first sun that arrives. The shadow maps say if it is negative.
    vec3 others;   // The same for all the other lights.
    bool in_view;  // Only then has it a cell of lamps.
};

const Shadowing by_maps = Shadowing(-1.0, vec3(-1.0), true);

// Adds the suns, and the lamps of the point's cell, to `radiance`.
void add_direct_light(inout vec3 radiance, Bsdf bsdf, vec3 position, vec3 smooth_normal, Shadowing shadowing) {
    // A simpler mesh may lie this far under the one that casts the shadows.
    float lift = 0.5 * frame.lod_error * abs(pixel_size_at(depth_of(position)));
    LightWalk walk = lights_near(position, shadowing.in_view);
    for (LightSample light; next_light(walk, position, light);) {
        bool above = dot(light.direction, smooth_normal) > 0.0;
        if (!(above || bsdf.finish.chances.y > 0.0) || largest(light.value) <= 0.0) continue;
        float side = above || !allows_finishes ? 1.0 : -1.0;
        vec3 normal = smooth_normal * side;
        vec3 brought = evaluate_bsdf(bsdf, light.direction, side > 0.0).value * light.value;
        // A faint lamp's shadow needs no filter, and a very faint one's can't be seen.
        float share = largest(brought) / max(largest(radiance), 1e-30);
        if (is_first_sun(walk)) {
            brought *= shadowing.sun >= 0.0 ? shadowing.sun
                                            : sunlight(position + normal * lift, bsdf.face_normal * side, normal);
        } else if (shadowing.others.r >= 0.0) {
            brought *= shadowing.others;
        } else if (walk.lamp != none && share > 0.005) {
            brought *= lamplight(walk.lamp, position + normal * lift, bsdf.face_normal * side, normal, share > 0.1);
        }
        radiance += brought;
    }
}

// What a white matte that faces `normal` shows.
vec3 matte_light(Ambience around, vec3 normal) {
    if (frame.environment_light == 0.0) return around.radiance;
    return diffuse_environment(normal) * around.clear + around.radiance;
}

// Sheen gathers light from near the horizon, and most from beyond the surface's far edge.
vec3 light_on_finish(Bsdf bsdf, vec3 position, vec3 smooth_normal, Ambience around) {
    vec3 beyond = unit_or(bsdf.base.normal * (0.5 + bsdf.base.cos_eye) + bsdf.to_eye * (bsdf.base.cos_eye - 0.5),
                          bsdf.base.normal);
    vec3 radiance = bsdf.finish.sheen_albedo * matte_light(around, beyond);
    if (bsdf.finish.chances.y == 0.0) return radiance;
    around = read_probes(position, -bsdf.face_normal, -smooth_normal, vec3(0.0), -smooth_normal).around;
    return radiance + bsdf.finish.translucent * matte_light(around, -bsdf.diffuse_normal);
}

// The light from all around, and the lobe that is best worth tracing. What hides the light reflects some of it too.
vec3 ambient_light(Bsdf bsdf, vec3 position, vec3 smooth_normal, float open, Indirect indirect, Distant distant,
                   inout Mirror best) {
    Ambience around = indirect.around;
    vec3 kept = open / max(1.0 - min(total_albedo(bsdf), 1.0) * (1.0 - open), 1e-4);

    vec3 radiance = bsdf.diffuse * (distant.matte * around.clear + around.radiance) * kept;
    if (bsdf.finished) radiance += light_on_finish(bsdf, position, smooth_normal, around) * kept;
    for (int lobe = 0; lobe < (bsdf.coat_albedo > 0.0 ? 2 : 1); ++lobe) {
        Gloss gloss = lobe == 0 ? bsdf.base : bsdf.coat;
        vec3 weight = lobe == 0 ? bsdf.specular_albedo : vec3(bsdf.coat_albedo);
        vec3 axis = lobe_axis(gloss, bsdf.to_eye);
        float alpha = gloss.stretched ? mix(gloss.alpha, gloss.alpha_along, 0.2) : gloss.alpha;
        vec4 local = glossy_probes(position, axis, alpha);
        vec3 far = distant.glossy;
        if (frame.environment_light > 0.0 && (lobe > 0 || gloss.stretched))
            far = gloss.stretched ? stretched_environment(gloss, bsdf.to_eye) : glossy_environment(axis, alpha);
        vec3 all_around = mix(far * around.clear + around.radiance,
                              far * indirect.mirrored.clear + indirect.mirrored.radiance, lobe_lean(gloss));
        vec3 guess = (local.rgb + all_around * (1.0 - local.w)) * kept;
        radiance += weight * guess;

        vec3 traced = weight * (1.0 - smoothstep(0.5 * most_mirror_alpha, most_mirror_alpha,
                                                 gloss.stretched ? gloss.alpha_along : alpha));
        if (largest(traced) > largest(best.weight))
            best = Mirror(mirror(bsdf.to_eye, gloss.normal), best.depth, traced, alpha, guess);
    }
    return radiance;
}

const vec4 wide_open = vec4(0.0, 0.0, 0.0, 1.0);

// In w, the share of the light from all around that gets past nearby surfaces. The rest points away from them.
vec4 openness(ivec2 pixel) {
    return frame.occlusion_directions > 0u ? unpackSnorm4x8(frame.occlusion.at[index_of(pixel)]) : wide_open;
}
