// Shades what each pixel sees, from its nearest see-through layer back to the solid surface or the environment.

#include "gpu/passes/frame.glsl"
#include "gpu/passes/environment.glsl"
#include "gpu/passes/probes.glsl"
#include "gpu/passes/screen.glsl"
#include "gpu/passes/shadows.glsl"
#include "gpu/passes/visible_point.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// A perfect mirror would show no sun or lamp at all.
const float least_roughness = 0.04;

struct Shaded {
    vec3 radiance;
    float alpha;
    vec3 transmittance;
    bool unlit;
    Mirror mirror;
    vec3 exit;     // Where the view leaves glass.
    float spread;  // The angle that its roughness adds.
};

// Adds the suns and the lamps to `radiance`.
void add_direct_light(inout vec3 radiance, Bsdf bsdf, vec3 position, vec3 smooth_normal) {
    for (uint i = 0u; i < frame.tables.sun_count + frame.tables.lamp_count; ++i) {
        uint lamp = i - frame.tables.sun_count;
        bool sun = i < frame.tables.sun_count;
        LightSample light =
            sun ? sun_light(frame.tables.suns.at[i]) : lamp_light(frame.tables.lamps.at[lamp], position);
        if (dot(light.direction, smooth_normal) <= 0.0 || largest(light.value) <= 0.0) continue;
        vec3 brought = evaluate_bsdf(bsdf, light.direction, true).value * light.value;
        // A faint lamp's shadow needs no filter, and a very faint one's can't be seen.
        float share = largest(brought) / max(largest(radiance), 1e-30);
        if (i == 0u && sun) brought *= sunlight(position, bsdf.face_normal, smooth_normal);
        if (!sun && share > 0.005) brought *= lamplight(lamp, position, bsdf.face_normal, smooth_normal, share > 0.1);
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
        vec3 guess = (glossy_environment(gloss, bsdf.to_eye) * mirrored.clear + mirrored.radiance) * kept;
        radiance += weight * guess;
        vec3 traced = weight * (1.0 - smoothstep(0.5 * most_mirror_alpha, most_mirror_alpha, gloss.alpha));
        if (largest(traced) > largest(best.weight))
            best = Mirror(mirror(bsdf.to_eye, gloss.normal), best.depth, traced, gloss.alpha, guess);
    }
    return radiance;
}

// The mean over one period of the occlusion pass's pattern, of the pixels that lie on a point's own plane.
vec4 openness(ivec2 pixel, vec3 position, vec3 normal) {
    // A neighbour's height over the plane, in units of four pixels, is linear in its depth and in its place.
    vec3 up = normal / (4.0 * pixel_size_at(depth_of(position)));
    vec2 slope = vec2(dot(up, frame.views[0].right), -dot(up, frame.views[0].up)) * pixel_size_at(1.0);
    float at_eye = dot(point_at(pixel, 0.0) - position, up);
    float rise = dot(point_at(pixel, 1.0) - point_at(pixel, 0.0), up);
    float total = 1e-6;
    vec4 sum = vec4(0.0, 0.0, 0.0, total);
    [[unroll]] for (int i = 0; i < 16; ++i) {
        ivec2 other = pattern_neighbour(pixel, i);
        uvec2 found = frame.occlusion.at[index_of(other)];
        float depth = uintBitsToFloat(found.y);
        float height = at_eye + rise * depth + dot(slope, vec2(other - pixel)) * (is_parallel() ? 1.0 : depth);
        float weight = found.y != 0u ? saturate(1.0 - abs(height)) : 0.0;
        sum += unpackSnorm4x8(found.x) * weight;
        total += weight;
    }
    return sum / total;
}

Shaded shade(uint number, vec2 place, vec3 to_eye) {
    Tables tables = frame.tables;
    InstanceRecord instance = frame.instances.at[frame.cluster_owners.at[number / cluster_triangles]];
    SurfacePoint point = visible_point(instance, number, place);
    MaterialRecord material = tables.materials.at[instance.material];
    Surface surface = read_surface(tables, material, point, to_eye);
    // A solid's cut-outs were decided when it was drawn.
    Shaded shaded = Shaded(surface.base_colour, has(instance.flags, instance_solid) ? 1.0 : surface.alpha, vec3(0.0),
                           has(material.flags, material_unlit),
                           Mirror(vec3(0.0), depth_of(point.position), vec3(0.0), 0.0, vec3(0.0)), point.position, 0.0);
    if (shaded.unlit || shaded.alpha == 0.0 || has(frame.flags, frame_is_depth)) return shaded;

    shaded.radiance = vec3(0.0);
    if (has(frame.flags, frame_is_matte)) {
        make_matte(surface);
    } else if (has(material.flags, material_emissive)) {
        shaded.radiance =
            emitted(material, read_slot(tables, material, slot_emission, point).rgb, dot(point.face_normal, to_eye));
    }
    vec4 open = vec4(0.0, 0.0, 0.0, 1.0);
    if (has(instance.flags, instance_solid) && has(frame.flags, frame_has_occlusion))
        open = openness(ivec2(gl_GlobalInvocationID.xy), point.position, surface.face_normal);
    open.w = min(open.w, mix(1.0, read_slot(tables, material, slot_occlusion, point).r, material.occlusion_strength));
    surface.roughness = max(surface.roughness, least_roughness);
    surface.coat_roughness = max(surface.coat_roughness, least_roughness);
    // A volume is shaded as a thin wall, and the view then crosses the thickness that its material states.
    surface.volume = false;
    Bsdf bsdf = make_bsdf(tables, surface, to_eye);
    float thickness = surface.front ? material.thickness * instance.stretch : 0.0;
    shaded.transmittance = bsdf.transmission_albedo * exp(-material.absorption * thickness);
    shaded.exit += refracted(to_eye, bsdf.base.normal, surface.ior) * thickness;
    shaded.spread = surface.roughness > least_roughness ? bsdf.base.alpha : 0.0;
    vec3 smooth_normal = surface.front ? point.normal : -point.normal;
    shaded.radiance += ambient_light(bsdf, point.position, smooth_normal, open, shaded.mirror);
    add_direct_light(shaded.radiance, bsdf, point.position, smooth_normal);
    return shaded;
}

// The nearest glass at a pixel decides. `far` is the depth of the solid behind it, or 0.
void aim_lens(inout Lens lens, Shaded glass, float far) {
    if (depth_of(glass.exit) > 0.0) lens.place = place_of(glass.exit);
    float pixels_away = far > 0.0 ? (far - glass.mirror.depth) / pixel_size_at(far) : float(frame.size.y);
    lens.blur = min(glass.spread * pixels_away, 0.05 * float(frame.size.y));
}

// Lists are short, so they are searched anew for each layer in place of being sorted.
uint64_t nearest_behind(uint64_t front, uint first_layer, uint64_t solid) {
    uint64_t nearest = solid;
    for (uint next = first_layer; next != 0u;) {
        Layer layer = frame.layers.at[next - 1u];
        uint64_t key = packUint2x32(uvec2(layer.number, floatBitsToUint(layer.nearness)));
        if (key < front) nearest = max(nearest, key);
        next = layer.next;
    }
    return nearest;
}

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(pixel, frame.size))) return;
    uint index = pixel.y * frame.size.x + pixel.x;
    vec2 place = vec2(pixel) + 0.5 + frame.jitter;
    vec3 direction = camera_ray(frame.views[0], place, vec2(frame.size)).direction;
    uint64_t solid = frame.surfaces.at[index];
    uint first_layer = has(frame.flags, frame_has_layers) ? frame.first_layers.at[index] : 0u;
    if ((solid != 0ul || first_layer != 0u) && frame.counts.at[0].seen == 0u) frame.counts.at[0].seen = 1u;

    vec4 lit = vec4(0.0);
    vec4 unlit = vec4(0.0);
    Mirror best = Mirror(vec3(0.0), 0.0, vec3(0.0), 0.0, vec3(0.0));
    Lens lens = Lens(vec3(0.0), vec3(0.0), vec2(pixel) + 0.5, 0.0);
    float open = 1.0;          // The share of the pixel that nothing covers yet.
    vec3 through = vec3(0.0);  // What the covered share lets through.
    for (uint64_t key = ~0ul; key != solid && open + largest(through) > 0.0;) {
        key = nearest_behind(key, first_layer, solid);
        if (key == 0ul) break;
        Shaded shaded = shade(unpackUint2x32(key).x, place, -direction);
        if (has(frame.flags, frame_is_depth)) {
            if (shaded.alpha < 0.5) continue;
            lit.x = shaded.mirror.depth;
            break;
        }
        if (!(largest(shaded.radiance) < 1e30)) shaded.radiance = vec3(0.0);
        vec4 covering = vec4(shaded.radiance, 1.0) * (open * shaded.alpha);
        lit += vec4(shaded.radiance * through * shaded.alpha, 0.0) + (shaded.unlit ? vec4(0.0) : covering);
        if (shaded.unlit) unlit += covering;
        shaded.mirror.weight *= (through + open) * shaded.alpha;
        if (largest(shaded.mirror.weight) > largest(best.weight)) best = shaded.mirror;
        if (key == solid) {
            lens.behind = shaded.radiance;
            lens.weight = through;
        } else if (through == vec3(0.0) && shaded.transmittance != vec3(0.0)) {
            aim_lens(lens, shaded, depth_at(ivec2(pixel)));
        }
        through = mix(through, (through + open) * shaded.transmittance, shaded.alpha);
        open *= 1.0 - shaded.alpha;
    }
    if (!has(frame.flags, frame_shows_environment)) open = 0.0;
    if (solid == 0ul && !has(frame.flags, frame_is_depth)) {
        lens.behind = environment_at(frame.tables, map_from_direction(direction));
        lens.weight = through;
        lit += vec4(lens.behind * (through + open), open);
    }

    if (has(frame.flags, frame_has_reflections)) frame.mirrors.at[index] = best;
    if (has(frame.flags, frame_has_refraction)) frame.lenses.at[index] = lens;
    frame.shaded.at[index] = lit;
    add_to_film(frame.unlit, index, unlit);
}
