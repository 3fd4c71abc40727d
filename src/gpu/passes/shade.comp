// Shades what each pixel sees, from its nearest see-through layer back to the solid surface or the environment.

#include "gpu/passes/frame.glsl"
#include "gpu/passes/environment.glsl"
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
    float depth;
};

vec3 direct_light(Bsdf bsdf, vec3 position, vec3 smooth_normal) {
    vec3 radiance = vec3(0.0);
    for (uint i = 0u; i < frame.tables.sun_count + frame.tables.lamp_count; ++i) {
        LightSample light = i < frame.tables.sun_count
                                ? sun_light(frame.tables.suns.at[i])
                                : lamp_light(frame.tables.lamps.at[i - frame.tables.sun_count], position);
        if (dot(light.direction, smooth_normal) <= 0.0 || largest(light.value) <= 0.0) continue;
        float open =
            i == 0u && has(frame.flags, frame_has_shadows) ? sunlight(position, bsdf.face_normal, smooth_normal) : 1.0;
        if (open > 0.0) radiance += evaluate_bsdf(bsdf, light.direction, true).value * light.value * open;
    }
    return radiance;
}

vec3 environment_light(Bsdf bsdf) {
    vec3 radiance = bsdf.diffuse * diffuse_environment(bsdf.diffuse_normal) +
                    bsdf.specular_albedo * glossy_environment(bsdf.base, bsdf.to_eye);
    if (bsdf.coat_albedo > 0.0) radiance += bsdf.coat_albedo * glossy_environment(bsdf.coat, bsdf.to_eye);
    return radiance;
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
                           dot(point.position - frame.views[0].position, frame.views[0].forward));
    if (shaded.unlit || shaded.alpha == 0.0 || has(frame.flags, frame_is_depth)) return shaded;

    shaded.radiance = vec3(0.0);
    if (has(frame.flags, frame_is_matte)) {
        make_matte(surface);
    } else if (has(material.flags, material_emissive)) {
        shaded.radiance =
            emitted(material, read_slot(tables, material, slot_emission, point).rgb, dot(point.face_normal, to_eye));
    }
    float occlusion = mix(1.0, read_slot(tables, material, slot_occlusion, point).r, material.occlusion_strength);
    surface.roughness = max(surface.roughness, least_roughness);
    surface.coat_roughness = max(surface.coat_roughness, least_roughness);
    // Nothing refracts here, so a volume is drawn as its thin walls.
    surface.volume = false;
    Bsdf bsdf = make_bsdf(tables, surface, to_eye);
    shaded.transmittance = bsdf.transmission_albedo;
    shaded.radiance += environment_light(bsdf) * occlusion +
                       direct_light(bsdf, point.position, surface.front ? point.normal : -point.normal);
    return shaded;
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
    float open = 1.0;          // The share of the pixel that nothing covers yet.
    vec3 through = vec3(0.0);  // What the covered share lets through.
    for (uint64_t key = ~0ul; key != solid && open + largest(through) > 0.0;) {
        key = nearest_behind(key, first_layer, solid);
        if (key == 0ul) break;
        Shaded shaded = shade(unpackUint2x32(key).x, place, -direction);
        if (has(frame.flags, frame_is_depth)) {
            if (shaded.alpha < 0.5) continue;
            lit.x = shaded.depth;
            break;
        }
        if (!(largest(shaded.radiance) < 1e30)) shaded.radiance = vec3(0.0);
        vec4 covering = vec4(shaded.radiance, 1.0) * (open * shaded.alpha);
        lit += vec4(shaded.radiance * through * shaded.alpha, 0.0) + (shaded.unlit ? vec4(0.0) : covering);
        if (shaded.unlit) unlit += covering;
        through = mix(through, (through + open) * shaded.transmittance, shaded.alpha);
        open *= 1.0 - shaded.alpha;
    }
    if (!has(frame.flags, frame_shows_environment)) open = 0.0;
    if (open + largest(through) > 0.0)
        lit += vec4(environment_at(frame.tables, map_from_direction(direction)) * (through + open), open);

    if (frame.share < 1.0) {
        lit = frame.lit.at[index] + (lit - frame.lit.at[index]) * frame.share;
        unlit = frame.unlit.at[index] + (unlit - frame.unlit.at[index]) * frame.share;
    }
    frame.lit.at[index] = lit;
    frame.unlit.at[index] = unlit;
}
