// The mean over one period of the occlusion pass's pattern, of the cells that lie on each pixel's own plane.

#include "gpu/passes/frame.glsl"
#include "gpu/passes/screen.glsl"
#include "render/raster/text/occlusion.h"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (pixel != on_screen(pixel)) return;
    float nearness = nearness_at(pixel);
    float depth = depth_from(nearness);
    vec4 open = vec4(0.0, 0.0, 0.0, 1.0);
    if (nearness > 0.0) open = smoothed_openness(pixel, depth, normal_at(pixel, nearness, point_at(pixel, depth)));
    frame.occlusion.at[index_of(pixel)] = pack_signed(open);
}
