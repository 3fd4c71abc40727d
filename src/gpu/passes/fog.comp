// Finds the fog in front of the solid surface or the background at each pixel.

#include "gpu/passes/shade_point.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (pixel != on_screen(pixel)) return;
    CameraRay ray = ray_at(pixel);
    float depth = depth_at(pixel);
    frame.fog_cover.at[index_of(pixel)] = fog_along(ray, depth > 0.0 ? depth * ray.length_per_depth : endless);
}
