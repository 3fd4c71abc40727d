// Shades the point that a pixel sees on a triangle.

#include "gpu/passes/lighting.glsl"
#include "gpu/passes/visible_point.glsl"

void note_something_seen() {
    if (frame.counts.at[0].seen == 0u) frame.counts.at[0].seen = 1u;
}

vec4 openness(ivec2 pixel) {
    return frame.occlusion_directions > 0u ? unpack_signed(frame.occlusion.at[index_of(pixel)]) : wide_open();
}

// The point that a pixel sees on its solid surface. It gives false where there is none.
bool solid_point(ivec2 pixel, out HitPoint at) {
    if (pixel != on_screen(pixel) || frame.surfaces.at[index_of(pixel)] == 0ul) return false;
    uint number = unpackUint2x32(frame.surfaces.at[index_of(pixel)]).x;
    at = visible_point(instance_of(number), number, pixel);
    return true;
}

Shaded shade(uint number, ivec2 pixel, Shadowing shadowing, uint kind) {
    InstanceRecord instance = instance_of(number);
    Shaded shaded =
        light_point(visible_point(instance, number, pixel), instance.stretch, -ray_at(pixel).direction,
                    kind != point_of_layer ? openness(pixel) : wide_open(), shadowing, kind, index_of(pixel));
    if (frame.fog.density > 0.0) {
        CameraRay ray = ray_at(pixel);
        add_fog(shaded, kind == point_at_pixel ? frame.fog_cover.at[index_of(pixel)]
                                               : fog_along(ray, shaded.mirror.depth * ray.length_per_depth));
    }
    return shaded;
}
