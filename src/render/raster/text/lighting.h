// The light that a point gives back, from the punctual lights and from all around. Each side defines a LightWalk, with
// lights_near(), next_light() and is_first_sun(), and glossy_probes().

// How a point's shadows are found.
struct Shadowing {
    float sun;     // The share of the first sun that arrives. The shadow maps say if it is negative.
    vec3 others;   // The same for all the other lights.
    bool in_view;  // Only then has it a cell of lamps.
};

SHADING Shadowing by_maps() { return Shadowing(-1.0f, vec3(-1.0f), true); }

// Adds the suns, and the lamps that may reach the point, to `radiance`.
SHADING void add_direct_light(InOut(Vec3) radiance, In(Bsdf) bsdf, Vec3 position, Vec3 smooth_normal,
                              In(Shadowing) shadowing) {
    // A simpler mesh may lie this far under the one that casts the shadows.
    Float lift = 0.5f * frame.lod_error * abs(pixel_size_at(depth_of(position)));
    LightWalk walk = lights_near(position, shadowing.in_view);
    for (LightSample light; next_light(walk, position, light);) {
        Mask above = dot(light.direction, smooth_normal) > 0.0f;
        Mask reached = (above || bsdf.finish.chances.y > 0.0f) && largest(light.value) > 0.0f;
        if (!some(reached)) continue;
        above = above || Mask(!allows_finishes);
        Float side = select(above, Float(1.0f), Float(-1.0f));
        Vec3 normal = smooth_normal * side;
        Vec3 brought = select(reached, evaluate_bsdf(bsdf, light.direction, above).value * light.value, Vec3(0.0f));
        // A faint lamp's shadow needs no filter, and a very faint one's can't be seen.
        Float share = largest(brought) / max(largest(radiance), Float(1e-30f));
        if (is_first_sun(walk)) {
            brought =
                brought * (shadowing.sun >= 0.0f ? Float(shadowing.sun)
                                                 : sunlight(position + normal * lift, bsdf.face_normal * side, normal));
        } else if (shadowing.others.x >= 0.0f) {
            brought *= Vec3(shadowing.others);
        } else if (walk.lamp != none && some(share > 0.005f)) {
            brought = brought * lamplight(walk.lamp, position + normal * lift, bsdf.face_normal * side, normal,
                                          some(share > 0.1f));
        }
        radiance += brought;
    }
}

// What a white matte that faces `normal` shows.
SHADING Vec3 matte_light(In(Ambience) around, Vec3 normal) {
    if (frame.environment_light == 0.0f) return around.radiance;
    return diffuse_environment(normal) * around.clear + around.radiance;
}

// Sheen gathers light from near the horizon, and most from beyond the surface's far edge.
SHADING Vec3 light_on_finish(In(Bsdf) bsdf, Vec3 position, Vec3 smooth_normal, In(Ambience) around) {
    Vec3 beyond = unit_or(bsdf.base.normal * (0.5f + bsdf.base.cos_eye) + bsdf.to_eye * (bsdf.base.cos_eye - 0.5f),
                          bsdf.base.normal);
    Vec3 radiance = bsdf.finish.sheen_albedo * matte_light(around, beyond);
    if (!some(bsdf.finish.chances.y > 0.0f)) return radiance;
    Ambience behind = read_probes(position, -bsdf.face_normal, -smooth_normal, Vec3(0.0f), -smooth_normal).around;
    return radiance + bsdf.finish.translucent * matte_light(behind, -bsdf.diffuse_normal);
}

// The glossiest thing that a pixel shows.
struct Mirror {
    Vec3 direction;
    Float depth;  // 0 if there is nothing to trace.
    Vec3 weight;
    Float alpha;
    Vec3 guess;  // The radiance that it was shaded with.
};

SHADING Mirror no_mirror() { return Mirror(Vec3(0.0f, 1.0f, 0.0f), Float(0.0f), Vec3(0.0f), Float(0.0f), Vec3(0.0f)); }

struct Surroundings {
    Indirect indirect;
    Distant distant;
};

SHADING Surroundings find_surroundings(In(SurfacePoint) point, In(Bsdf) bsdf, Vec4 open) {
    return Surroundings(indirect_light(point, bsdf.to_eye, open),
                        image_based_light(bsdf.diffuse_normal, bsdf.base, bsdf.to_eye));
}

// The light from all around, and the lobe that is best worth tracing. What hides the light reflects some of it too.
SHADING Vec3 ambient_light(In(Bsdf) bsdf, Vec3 position, Vec3 smooth_normal, Float open, In(Surroundings) light,
                           InOut(Mirror) best) {
    Ambience around = light.indirect.around;
    Ambience mirrored = light.indirect.mirrored;
    Vec3 kept = Vec3(open) / max(Vec3(1.0f) - min(total_albedo(bsdf), Vec3(1.0f)) * (1.0f - open), Vec3(1e-4f));

    Vec3 radiance = bsdf.diffuse * (light.distant.matte * around.clear + around.radiance) * kept;
    if (some(bsdf.finished)) radiance += light_on_finish(bsdf, position, smooth_normal, around) * kept;
    for (int lobe = 0; lobe < (some(bsdf.coat_albedo > 0.0f) ? 2 : 1); ++lobe) {
        Gloss gloss = lobe == 0 ? bsdf.base : bsdf.coat;
        Vec3 weight = lobe == 0 ? bsdf.specular_albedo : Vec3(bsdf.coat_albedo);
        Vec3 axis = lobe_axis(gloss.normal, gloss.alpha, bsdf.to_eye);
        Float alpha = select(gloss.stretched, mix(gloss.alpha, gloss.alpha_along, Float(0.2f)), gloss.alpha);
        Vec4 local = glossy_probes(position, axis, alpha);
        Vec3 far = light.distant.glossy;
        if (frame.environment_light > 0.0f && lobe > 0) far = glossy_environment(axis, alpha);
        if (frame.environment_light > 0.0f && some(gloss.stretched))
            far = select(gloss.stretched, stretched_environment(gloss, bsdf.to_eye), far);
        Vec3 all_around =
            mix(far * around.clear + around.radiance, far * mirrored.clear + mirrored.radiance, lobe_lean(gloss.alpha));
        Vec3 guess = (xyz(local) + all_around * (1.0f - local.w)) * kept;
        radiance += weight * guess;
        if (!traces_mirrors) continue;

        Vec3 traced = weight * (1.0f - smoothstep(0.5f * most_mirror_alpha, most_mirror_alpha,
                                                  select(gloss.stretched, gloss.alpha_along, alpha)));
        if (some(largest(traced) > largest(best.weight)))
            best = Mirror(mirror(bsdf.to_eye, gloss.normal), best.depth, traced, alpha, guess);
    }
    return radiance;
}
