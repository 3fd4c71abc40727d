// The clouds behind each 2 by 2 pixels, wherever the sky may show near them.

#include "gpu/passes/frame.glsl"
#include "gpu/passes/screen.glsl"
#include "gpu/passes/environment.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (cell != on_grid(cell, 1u)) return;
    float least = has(frame.flags, frame_is_traced) ? 0.0 : 1.0;
    for (int i = 0; i < 16 && !has(frame.flags, frame_is_traced); ++i)
        least = min(least, nearness_at(on_screen(2 * cell + ivec2(i & 3, i >> 2) - 1)));
    vec4 cover = vec4(0.0, 0.0, 0.0, 1.0);
    if (least == 0.0) {
        vec3 direction = camera_ray(frame.views[0], vec2(cell) + 0.5, vec2(halved(frame.size, 1u))).direction;
        cover = look_at_clouds(frame.clouds, brightest_sun(), direction, without_sun(backdrop_at(vec3(0.0, 1.0, 0.0))),
                               fract(cloud_offset(vec2(cell)) + 0.618034 * float(frame.sample_number)));
    }
    frame.cloud_cover.at[grid_index(cell, 1u)] = cover;
}
