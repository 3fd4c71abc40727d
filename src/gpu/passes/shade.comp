// Shades what each pixel sees, from its nearest see-through layer back to the solid surface or the environment.

#include "gpu/passes/frame.glsl"
#include "gpu/passes/screen.glsl"
#include "gpu/passes/lighting.glsl"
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
