// Beside its depth, each sample keeps its triangle's number and that triangle's nearness at the pixel.

#include "gpu/passes/frame.glsl"
#include "gpu/passes/screen.glsl"
#include "gpu/passes/packing.glsl"
#include "gpu/passes/fragment.glsl"

void main() {
    if (is_left_out()) discard;
    vec2 shares = shares_and_depth.xy;
    bool covers_centre = min(min(shares.x, shares.y), 1.0 - shares.x - shares.y) >= 0.0;
    float nearness = max(depth_from(covers_centre ? shares_and_depth.z : covered_depth), 1e-30);
    written = uvec2(triangle.x, floatBitsToUint(nearness) | (covers_centre ? sample_covers_centre : 0u));
}
