// How much of the light from all around gets past the surfaces near each pixel's own. It finds the horizon in a few
// directions along the surface. Those differ over each 4 by 4 pixels, which the next pass averages.

#include "gpu/passes/frame.glsl"
#include "gpu/passes/screen.glsl"
#include "gpu/passes/depth_normal.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

const int steps = 4;
const float most_of_screen = 0.15;

// In w. The rest points along the surface, away from what hides it.
vec4 openness(ivec2 pixel, float depth) {
    int directions = int(frame.occlusion_directions);
    vec3 point = point_at(pixel, depth);
    Basis basis = basis_around(normal_at(pixel, point));
    float pixel_size = pixel_size_at(depth);
    float reach = min(frame.occlusion_reach, most_of_screen * float(frame.size.y) * pixel_size);
    vec2 u = pattern_at(pixel >> frame.occlusion_halvings);

    vec4 hidden = vec4(0.0);
    for (int i = 0; i < directions; ++i) {
        vec3 along = from_basis(basis, vec3(on_circle((float(i) + u.x) / float(directions)), 0.0));
        float horizon = 0.0;  // Its sine.
        [[unroll]] for (int k = 0; k < steps; ++k) {
            float away = 1.5 * pixel_size + reach * square((float(k) + u.y) / float(steps));
            ivec2 other = on_screen(ivec2(floor(place_of(point + along * away))));
            float other_depth = depth_at(other);
            vec3 offset = point_at(other, other_depth) - point;
            float span = max(length(offset), pixel_size);
            // Snapped corners move a surface by a fraction of a pixel, which must not shade it.
            float sine = (dot(offset, basis.z) - 0.25 * pixel_size) / span;
            if (other_depth > 0.0) horizon = max(horizon, sine * saturate(2.0 - 1.5 * span / reach));
        }
        hidden += vec4(along * horizon, square(horizon));
    }
    return vec4(0.0, 0.0, 0.0, 1.0) - hidden / float(directions);
}

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (cell != on_grid(cell, frame.occlusion_halvings)) return;
    ivec2 pixel = cell << frame.occlusion_halvings;
    float depth = depth_at(pixel);
    frame.horizons.at[grid_index(cell, frame.occlusion_halvings)] =
        uvec2(depth > 0.0 ? packSnorm4x8(openness(pixel, depth)) : 0u, floatBitsToUint(depth));
}
