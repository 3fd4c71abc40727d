// Paints the sky of the brightest sun: clear as the backdrop, and with its clouds as the light from all around.

#include "gpu/passes/frame.glsl"
#include "gpu/passes/screen.glsl"
#include "gpu/passes/environment.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    uvec2 texel = gl_GlobalInvocationID.xy;
    SunRecord sun = brightest_sun();
    float lux = luminance(sun.illuminance) * frame.sky_strength;
    vec3 direction = direction_from_map((vec2(texel) + 0.5) / vec2(sky_size));
    vec3 radiance = sky_radiance(direction, sun.to_sun) * lux;
    frame.backdrop.at[texel.y * sky_size.x + texel.x] = vec4(radiance, 1.0);
    if (frame.clouds.steps > 0u) {
        vec4 cover =
            look_at_clouds(frame.clouds, sun, direction, sky_radiance(vec3(0.0, 1.0, 0.0), sun.to_sun) * lux, 0.5);
        radiance = cover.rgb + radiance * cover.w;
    }
    frame.tables.environment.at[texel.y * sky_size.x + texel.x] = vec4(radiance, 1.0);
}
