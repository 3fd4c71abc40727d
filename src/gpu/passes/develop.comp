// Exposes and tone-maps the film into an sRGB picture.

#include "gpu/passes/frame.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(pixel, frame.size))) return;
    uint index = pixel.y * frame.size.x + pixel.x;
    vec4 shown = develop_pixel(frame.display, frame.lit.at[index], frame.unlit.at[index]);
    vec3 encoded = mix(shown.rgb * 12.92, 1.055 * pow(shown.rgb, vec3(1.0 / 2.4)) - 0.055,
                       greaterThan(shown.rgb, vec3(0.0031308)));
    frame.picture.at[index] = packUnorm4x8(vec4(encoded, shown.a));
}
