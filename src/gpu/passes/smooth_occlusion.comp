// The mean over one period of the occlusion pass's pattern, of the cells that lie on each pixel's own plane.

#include "gpu/passes/frame.glsl"
#include "gpu/passes/screen.glsl"
#include "gpu/passes/depth_normal.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (pixel != on_screen(pixel)) return;
    float own_depth = depth_at(pixel);
    float total = 1e-6;
    vec4 sum = vec4(0.0, 0.0, 0.0, total);
    if (own_depth > 0.0) {
        // A neighbour's height over the plane, in units of four pixels, is linear in its depth and in its place.
        vec3 position = point_at(pixel, own_depth);
        vec3 up = normal_at(pixel, position) / (4.0 * pixel_size_at(own_depth));
        vec2 slope = vec2(dot(up, frame.views[0].right), -dot(up, frame.views[0].up)) * pixel_size_at(1.0);
        float at_eye = dot(point_at(pixel, 0.0) - position, up);
        float rise = dot(point_at(pixel, 1.0) - point_at(pixel, 0.0), up);
        [[unroll]] for (int i = 0; i < 16; ++i) {
            ivec2 cell = pattern_neighbour(pixel, i, frame.occlusion_halvings);
            uvec2 found = frame.horizons.at[grid_index(cell, frame.occlusion_halvings)];
            float depth = uintBitsToFloat(found.y);
            vec2 aside = vec2((cell << frame.occlusion_halvings) - pixel);
            float height = at_eye + rise * depth + dot(slope, aside) * (is_parallel() ? 1.0 : depth);
            float weight = found.y != 0u ? saturate(1.0 - abs(height)) : 0.0;
            sum += unpackSnorm4x8(found.x) * weight;
            total += weight;
        }
    }
    frame.occlusion.at[index_of(pixel)] = packSnorm4x8(sum / total);
}
