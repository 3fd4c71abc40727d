// Reads the environment's harmonics and blurred maps for the solid surface at each pixel.

#include "gpu/passes/shade_point.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    HitPoint at;
    if (!solid_point(pixel, at)) return;
    uint index = index_of(pixel);
    vec3 to_eye = -ray_at(pixel).direction;
    Surface surface = read_surface(frame.tables, at.material, at.point, to_eye);
    Gloss gloss = make_gloss(surface.normal, surface.face_normal, to_eye, max(surface.roughness, least_roughness));
    Distant light = image_based_light(surface.normal, gloss, to_eye);
    frame.distant.at[index] = uvec4(pack_radiance(light.matte), pack_radiance(light.glossy));
}
