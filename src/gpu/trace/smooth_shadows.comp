// Averages the shadow rays around each pixel: the sun's over no more than its penumbra, so that contact shadows stay
// sharp, and the other lights' as far as chance chose among them.

#include "gpu/passes/frame.glsl"
#include "gpu/passes/screen.glsl"
#include "gpu/passes/packing.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (pixel != on_screen(pixel)) return;
    uvec4 own = frame.shadow_rays.at[index_of(pixel)];
    float depth = uintBitsToFloat(own.w);
    if (depth == 0.0) return;

    // The half weights at the rim make it one whole period of the rays' pattern.
    const float taps[3] = float[](1.0, 1.0, 0.5);
    vec4 sum = vec4(0.0);
    float total = 0.0;
    vec2 penumbra = vec2(0.0, 1e-6);
    [[unroll]] for (int i = 0; i < 25; ++i) {
        ivec2 offset = ivec2(i % 5, i / 5) - 2;
        uvec4 other = frame.shadow_rays.at[index_of(on_screen(pixel + offset))];
        float weight = taps[abs(offset.x)] * taps[abs(offset.y)] *
                       saturate(2.0 - abs(uintBitsToFloat(other.w) - depth) / (8.0 * pixel_size_at(depth)));
        vec4 open = unpack_halves(other.xy);
        sum += open * weight;
        total += weight;
        penumbra += vec2(unpackHalf2x16(other.z).x, 1.0) * (weight * (1.0 - open.w));
    }
    vec4 blur = vec4(vec3(saturate(10.0 * unpackHalf2x16(own.z).y)), smoothstep(0.25, 1.5, penumbra.x / penumbra.y));
    frame.traced_shadows.at[index_of(pixel)] = pack_halves(max(mix(unpack_halves(own.xy), sum / total, blur), 0.0));
}
