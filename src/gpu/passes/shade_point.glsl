// Shades the point that a pixel sees on a triangle. All the raster modes are lit by this.

#include "gpu/passes/frame.glsl"
#include "gpu/passes/screen.glsl"
#include "gpu/passes/packing.glsl"
#include "gpu/passes/lighting.glsl"

#include "gpu/passes/fog.glsl"
#include "gpu/passes/visible_point.glsl"

// A perfect mirror would show no sun or lamp at all.
const float least_roughness = 0.04;

struct Shaded {
    vec3 radiance;
    float alpha;
    vec3 transmittance;
    bool unlit;
    Mirror mirror;
    vec3 exit;     // Where the view leaves glass.
    vec3 fringe;   // From there to where red does, and from where blue does.
    float spread;  // The angle that its roughness adds.
};

CameraRay ray_at(ivec2 pixel) { return camera_ray(frame.views[0], vec2(pixel) + 0.5 + frame.jitter, vec2(frame.size)); }

void note_something_seen() {
    if (frame.counts.at[0].seen == 0u) frame.counts.at[0].seen = 1u;
}

// The view crosses the thickness that a volume's material states.
void cross_volume(inout Shaded shaded, HitPoint at, Bsdf bsdf, float stretch) {
    float thickness =
        at.material.thickness * read_slot(frame.tables, at.material, slot_thickness, at.point).g * stretch;
    shaded.transmittance *= exp(-at.material.absorption * thickness);
    shaded.exit += refracted(bsdf.to_eye, bsdf.base.normal, at.material.ior) * thickness;
    if (!has(at.material.flags, material_dispersive)) return;
    float red = ior_in(frame.tables, at.material.index, 0.82);
    float blue = ior_in(frame.tables, at.material.index, 0.18);
    shaded.fringe = (refracted(bsdf.to_eye, bsdf.base.normal, red) - refracted(bsdf.to_eye, bsdf.base.normal, blue)) *
                    (0.5 * thickness);
}

// What a point is. It is a constant, which spares the registers of what the point can't need.
const uint point_of_layer = 0u;
const uint point_of_solid = 1u;
const uint point_at_pixel = 2u;  // A solid whose indirect light, environment light and fog earlier passes have found.

Indirect indirect_at(uint index) {
    if (frame.probe_spacing == 0.0) return no_probes;
    return Indirect(unpack_ambience(frame.indirect.at[2u * index]),
                    unpack_ambience(frame.indirect.at[2u * index + 1u]));
}

Distant distant_at(uint index) {
    if (!is_lit_by_map(frame.environment_light, frame.tables)) {
        vec3 even = mean_environment() * frame.environment_light;
        return Distant(even, even);
    }
    uvec4 packed = frame.distant.at[index];
    return Distant(unpack_radiance(packed.xy), unpack_radiance(packed.zw));
}

// `open` is as openness() gives it. `index` is the pixel's, for a point_at_pixel.
Shaded light_point(HitPoint at, float stretch, vec3 to_eye, vec4 open, Shadowing shadowing, uint kind, uint index) {
    bool solid = kind != point_of_layer;
    Tables tables = frame.tables;
    SurfacePoint point = at.point;
    MaterialRecord material = at.material;
    if (solid) material.transmission = 0.0;
    Surface surface = read_surface(tables, material, point, to_eye);

    // A solid's cut-outs were decided when it was drawn.
    Shaded shaded = Shaded(surface.base_colour, solid ? 1.0 : surface.alpha, vec3(0.0),
                           has(material.flags, material_unlit), no_mirror, point.position, vec3(0.0), 0.0);
    if (shaded.unlit || shaded.alpha == 0.0 || has(frame.flags, frame_is_depth)) return shaded;
    shaded.radiance = vec3(0.0);
    shaded.mirror.depth = depth_of(point.position);
    if (has(frame.flags, frame_is_matte)) {
        make_matte(surface);
    } else if (has(material.flags, material_emissive)) {
        shaded.radiance =
            emitted(material, read_slot(tables, material, slot_emission, point).rgb, dot(point.face_normal, to_eye));
    }
    open.w = min(open.w, mix(1.0, read_slot(tables, material, slot_occlusion, point).r, material.occlusion_strength));

    surface.roughness = max(surface.roughness, least_roughness);
    surface.coat_roughness = max(surface.coat_roughness, least_roughness);
    // A volume is shaded as a thin wall.
    surface.volume = false;
    Bsdf bsdf = make_bsdf(tables, surface, to_eye);
    shaded.transmittance = bsdf.transmission_albedo;
    shaded.spread = surface.roughness > least_roughness ? bsdf.base.alpha : 0.0;
    if (!solid && surface.front && material.thickness > 0.0) cross_volume(shaded, at, bsdf, stretch);
    if (bsdf.finished) bsdf.finish.translucent *= exp(-material.absorption * (material.thickness * stretch));

    vec3 smooth_normal = surface.front ? point.normal : -point.normal;
    bool found = kind == point_at_pixel;
    Indirect indirect = found ? indirect_at(index) : indirect_light(point, to_eye, open);
    Distant distant = found ? distant_at(index) : image_based_light(bsdf.diffuse_normal, bsdf.base, to_eye);
    shaded.radiance += ambient_light(bsdf, point.position, smooth_normal, open.w, indirect, distant, shaded.mirror);
    add_direct_light(shaded.radiance, bsdf, point.position, smooth_normal, shadowing);
    if (!(largest(shaded.radiance) < 1e30)) shaded.radiance = vec3(0.0);
    return shaded;
}

Shaded shade(uint number, ivec2 pixel, Shadowing shadowing, uint kind) {
    InstanceRecord instance = instance_of(number);
    Shaded shaded = light_point(visible_point(instance, number, pixel), instance.stretch, -ray_at(pixel).direction,
                                kind != point_of_layer ? openness(pixel) : wide_open, shadowing, kind, index_of(pixel));
    // What shows through glass brings the fog in front of the glass with it.
    if (frame.fog.density > 0.0 && !shaded.unlit) {
        CameraRay ray = ray_at(pixel);
        vec4 fog = kind == point_at_pixel ? frame.fog_cover.at[index_of(pixel)]
                                          : fog_along(ray, shaded.mirror.depth * ray.length_per_depth);
        shaded.radiance = shaded.radiance * fog.w + fog.rgb * (1.0 - shaded.transmittance);
        shaded.mirror.weight *= fog.w;
    }
    return shaded;
}
