// Blurs the environment under each lobe, as seen head-on. Each slice of groups is a level.
// Half the samples follow the lobe and half the bright places, so a small light leaves no speckle. The
// argument is the count of each.

#include "gpu/passes/frame.glsl"
#include "gpu/passes/screen.glsl"
#include "gpu/passes/environment.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    uint samples = arguments.x;
    uint level = gl_WorkGroupID.z;
    uvec2 size = uvec2(blur_width(level), blur_width(level) / 2u);
    uvec2 texel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(texel, size))) return;
    vec3 normal = direction_from_map((vec2(texel) + 0.5) / vec2(size));
    vec3 level_axis = normalize(cross(vec3(0.0, 1.0, 0.0), normal));
    Basis basis = Basis(level_axis, cross(normal, level_axis), normal);

    float alpha = ggx_alpha(float(level + 1u) / float(gloss_levels));

    vec4 sum = vec4(0.0);
    for (uint i = 0u; i < (frame.tables.environment_cells.y > 0u ? 2u * samples : samples); ++i) {
        vec2 u = even_point(i % samples, samples);
        vec3 direction;
        if (i < samples) {
            direction =
                from_basis(basis, mirror(vec3(0.0, 0.0, 1.0), ggx_visible_facet(vec3(0.0, 0.0, 1.0), vec2(alpha), u)));
        } else {
            direction = sample_environment(frame.tables, u).direction;
        }
        float cosine = dot(direction, normal);
        if (cosine <= 0.0) continue;
        vec2 place = map_from_direction(direction);
        float lobe = ggx_distribution(normal, normalize(direction + normal), alpha) / 4.0;
        float weight = cosine * lobe / (lobe + environment_density(frame.tables, direction, place));
        sum += vec4(without_sun(environment_at(frame.tables, place)), 1.0) * weight;
    }
    frame.blurred_environment.at[first_blur_texel(level) + texel.y * size.x + texel.x] = sum / max(sum.w, 1e-20);
}
