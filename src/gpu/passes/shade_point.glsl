// Shades the point that a pixel sees on a triangle. Both raster modes are lit by this.

#include "gpu/passes/frame.glsl"
#include "gpu/passes/screen.glsl"
#include "gpu/passes/packing.glsl"
#include "gpu/passes/lighting.glsl"
#include "gpu/passes/clouds.glsl"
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
    float spread;  // The angle that its roughness adds.
};

CameraRay ray_at(ivec2 pixel) { return camera_ray(frame.views[0], vec2(pixel) + 0.5 + frame.jitter, vec2(frame.size)); }

void note_something_seen() {
    if (frame.counts.at[0].seen == 0u) frame.counts.at[0].seen = 1u;
}

// `solid` is a constant, which spares the registers of what a solid can't have.
Shaded shade(uint number, ivec2 pixel, bool solid) {
    Tables tables = frame.tables;
    vec3 to_eye = -ray_at(pixel).direction;
    InstanceRecord instance = instance_of(number);

    SurfacePoint point = visible_point(instance, number, vec2(pixel) + 0.5 + frame.jitter);
    MaterialRecord material = tables.materials.at[instance.material];
    if (solid) material.transmission = 0.0;

    Surface surface = read_surface(tables, material, point, to_eye);
    // A solid's cut-outs were decided when it was drawn.
    Shaded shaded = Shaded(surface.base_colour, solid ? 1.0 : surface.alpha, vec3(0.0),
                           has(material.flags, material_unlit), no_mirror, point.position, 0.0);

    if (shaded.unlit || shaded.alpha == 0.0 || has(frame.flags, frame_is_depth)) return shaded;

    shaded.radiance = vec3(0.0);
    shaded.mirror.depth = depth_of(point.position);
    if (has(frame.flags, frame_is_matte)) {
        make_matte(surface);
    } else if (has(material.flags, material_emissive)) {
        shaded.radiance =
            emitted(material, read_slot(tables, material, slot_emission, point).rgb, dot(point.face_normal, to_eye));
    }
    vec4 open = solid ? openness(pixel) : vec4(0.0, 0.0, 0.0, 1.0);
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
    if (!(largest(shaded.radiance) < 1e30)) shaded.radiance = vec3(0.0);

    // What shows through glass brings the fog in front of the glass with it.
    if (frame.fog.density > 0.0) {
        CameraRay ray = ray_at(pixel);
        vec4 fog = fog_along(ray, shaded.mirror.depth * ray.length_per_depth);
        shaded.radiance = shaded.radiance * fog.w + fog.rgb * (1.0 - shaded.transmittance);
        shaded.mirror.weight *= fog.w;
    }
    return shaded;
}
