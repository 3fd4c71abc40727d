// The picture, over a chequerboard where it is transparent, or else the overlay. overlay.vert says which.

#include "gpu/passes/frame.glsl"

layout(constant_id = 0) const uint window_encodes_srgb = 0u;

layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 colour;
layout(location = 0) out vec4 written;

vec3 picture() {
    if (frame.picture_size.x == 0u) return vec3(0.12);
    uvec2 pixel = min(uvec2(uv * vec2(frame.picture_size)), frame.picture_size - 1u);
    vec4 found = unpackUnorm4x8(frame.picture.at[pixel.y * frame.picture_size.x + pixel.x]);
    uvec2 square = uvec2(gl_FragCoord.xy) / 12u;
    return mix(vec3((square.x + square.y) % 2u == 0u ? 0.4 : 0.55), found.rgb, found.a);
}

void main() {
    written = arguments.xy == uvec2(0u) ? vec4(picture(), 1.0)
                                        : colour * textureLod(sampler2D(images[0], samplers[4]), uv, 0.0);
    if (window_encodes_srgb != 0u) {
        written.rgb = mix(written.rgb / 12.92, pow((written.rgb + 0.055) / 1.055, vec3(2.4)),
                          greaterThan(written.rgb, vec3(0.04045)));
    }
}
