// What the live denoiser knows of the surface at each pixel.

struct Seen {
    vec4 normal;
    float depth;  // 0 for the background.
};

uvec2 pack_seen(Seen seen) { return uvec2(packSnorm4x8(seen.normal), floatBitsToUint(seen.depth)); }
Seen unpack_seen(uvec2 packed) { return Seen(unpackSnorm4x8(packed.x), uintBitsToFloat(packed.y)); }

// How much the depth changes in a pixel. On each axis, the side that changes less is the one with no edge.
float depth_slope(ivec2 pixel) {
    float depth = frame.guides.sights.at[index_of(pixel)].depth;
    vec4 steps;
    [[unroll]] for (int i = 0; i < 4; ++i) {
        ivec2 other = on_screen(pixel + (i < 2 ? ivec2(1, 0) : ivec2(0, 1)) * (i % 2 * 4 - 2));
        steps[i] = other == pixel ? far_away : abs(frame.guides.sights.at[index_of(other)].depth - depth);
    }
    return min(0.5 * length(min(steps.xz, steps.yw)), 0.05 * depth);
}
