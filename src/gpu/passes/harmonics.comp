// Projects the environment onto spherical harmonics, a group for each, and convolves them with a cosine lobe.
// Half the samples are spread evenly and half follow the bright places. Each thread takes the argument's count of each.

#include "gpu/passes/frame.glsl"
#include "gpu/passes/screen.glsl"
#include "gpu/passes/environment.glsl"

layout(local_size_x = 128) in;

shared vec3 sums[gl_WorkGroupSize.x];

void main() {
    uint harmonic = gl_WorkGroupID.x;
    uint samples = arguments.x * gl_WorkGroupSize.x;
    vec3 sum = vec3(0.0);
    for (uint i = gl_LocalInvocationID.x; i < (frame.tables.environment_cells.y > 0u ? 2u * samples : samples);
         i += gl_WorkGroupSize.x) {
        vec2 u = even_point(i % samples, samples);
        vec2 around = on_circle(u.y) * sine_of(1.0 - 2.0 * u.x);
        vec3 direction = vec3(around.x, 1.0 - 2.0 * u.x, around.y);
        if (i >= samples) direction = sample_environment(frame.tables, u).direction;
        vec2 place = map_from_direction(direction);
        sum += without_sun(environment_at(frame.tables, place)) * harmonic_toward(harmonic, direction) /
               (0.25 / pi + environment_density(frame.tables, direction, place));
    }
    sums[gl_LocalInvocationID.x] = sum;
    barrier();
    if (gl_LocalInvocationID.x != 0u) return;
    for (uint i = 1u; i < gl_WorkGroupSize.x; ++i) sum += sums[i];
    frame.harmonics.at[harmonic] = vec4(sum * (harmonic_under_cosine(harmonic) / float(samples)), 0.0);
}
