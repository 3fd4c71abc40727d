// The shading text's step of a path, with its results put in a wave's lists.

#define TRACED
#include "gpu/passes/frame.glsl"
#include "gpu/passes/instance_point.glsl"
#include "gpu/trace/wave.glsl"

layout(local_size_x = block_pixels) in;

struct Step {
    uint first_dimension;
    vec3 radiance;
};

void add_radiance(inout Step step, uint slot, vec3 light, bool chosen) {
    if (chosen) step.radiance += light;
}

void set_layer(inout Step step, uint slot, uint layer, bool chosen) {
    if (chosen) FOUND(slot).w = layer;
}

void set_guides(inout Step step, uint slot, vec3 albedo, vec3 normal, bool chosen) {
    if (!chosen) return;
    ALBEDO(slot) = vec4(albedo, 0.0);
    NORMAL(slot) = vec4(normal, 0.0);
}

void set_lesson(inout Step step, uint slot, uint bin, bool chosen) {
    if (chosen) LESSONS(slot)[2u * arguments.y] = bin;
}

void add_shadow(inout Step step, uint kind, ShadowRecord shadow, bool chosen) {
    if (!chosen) return;
    uint i = atomicAdd(frame.wave.queues.at[queue_index(arguments.x, kind)].rays.x, 1u);
    store_shadow(kind, i, shadow);
}

void add_path(inout Step step, PathRecord path, bool chosen) {
    if (!chosen) return;
    uint queue = queue_index(arguments.x + 1u, light_kinds);
    uint i = atomicAdd(frame.wave.queues.at[queue].rays.x, 1u);
    if (i % block_pixels == 0u) atomicAdd(frame.wave.queues.at[queue].groups.x, 1u);
    store_path(arguments.y + 1u, i, path);
}

#include "shading/path_step.h"

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i >= frame.wave.queues.at[queue_index(arguments.x, light_kinds)].rays.x) return;
    PathRecord path = load_path(arguments.y, i);
    HitRecord hit = load_hit(i);
    Start own = load_start(path.slot);
    if (traces(frame.job, tracing_lessons) && arguments.y - 1u < guided_steps)
        LESSONS(path.slot)[2u * arguments.y - 1u] = floatBitsToUint(average(uintBitsToFloat(FOUND(path.slot).xyz)));
    Step step = Step(arguments.y * dimensions_per_step, vec3(0.0));

    if (traces(frame.job, tracing_depth)) {
        if (hit.part != none) step.radiance.x = depth_along(frame.job, path.direction, hit.distance);
    } else if (hit.part == none) {
        shade_miss(step, frame.job, path, own.sequence, true);
    } else if (!ends_at(frame.job, path.state,
                        frame.tables.materials.at[frame.instances.at[hit.part].material].flags)) {
        HitPoint at = point_at_hit(hit);
        uint first = has(at.material.flags, material_emissive) ? frame.wave.first_trails.at[hit.part] : none;
        if (first != none) at.trail = frame.wave.trails.at[first + hit.triangle];
        shade_hit(step, frame.job, path, at, hit.distance, own.sequence, own.level, true);
    }
    if (step.radiance == vec3(0.0)) return;
    add_found(path.slot, step.radiance);
    if (has(frame.flags, frame_is_denoised) && has(path.state, path_straight)) GLOW(path.slot).rgb += step.radiance;
}
