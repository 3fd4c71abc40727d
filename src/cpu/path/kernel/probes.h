#pragma once

// The first step of paths that begin at probes, in place of the camera.

#include "cpu/path/kernel/rays.h"
#include "cpu/path/kernel/shade.h"

namespace candela::lanes {

// Whether the first thing on the camera's way to a probe is the back of a face. It also tries ways that end a little
// along some of the probe's rays, which pass beside whatever is thin.
inline bool is_looked_in_at(RayContext& context, const StoredPath* rays) {
    const View& view = context.job->view;
    const float aside = 0.03f * glm::distance(rays->origin, view.position);
    for (size_t ray = 16; ray < ProbeFitter::rays && traces(*context.job, tracing_cutaways); ray += 32) {
        StoredPath sight = rays[ray];
        const vec3 end = sight.origin + sight.direction * aside;
        sight.direction =
            view.orthographic != 0 ? view.forward * glm::dot(end - view.position, view.forward) : end - view.position;
        sight.origin = end - sight.direction;
        sight.reach = 1;
        if (find_nearest(context, sight, 0).from_behind) return true;
    }
    return false;
}

// Each ray also samples the emissive triangles, and MIS joins the two. Lamps are drawn as lights, and so left out.
inline void sample_glow(const TraceJob& job, Wave& wave) {
    size_t count = 0;
    for_each_batch(0, wave.count, [&](Uint slots, Mask live) {
        const auto path = gather<PathRecord>(wave.paths[0].data(), slots);
        const auto sequence = gather<Sequence>(wave.sequences.data(), slots);
        const Vec2 u = random_2d(sequence, uint32_t{for_pixel});
        const Float choice = random_1d(sequence, uint32_t{for_coverage});
        const LightSample light = sample_light_tree(job.tables, path.origin, Vec3(0.0f), choice, u);
        const ShadowRecord shadow{path.origin,
                                  slots,
                                  light.direction,
                                  light.distance,
                                  light.value * power_heuristic(light.density, path.density),
                                  uint32_t{for_pixel}};
        append(wave.shadows.data(), count, shadow, live && light.density > 0.0f && largest(light.value) > 0.0f);
    });
    const std::span shadows(wave.shadows.data(), count);
    trace_shadows(job, wave, shadows);
    tint_shadows(job, wave);
    for (const StoredShadow& shadow : shadows) {
        wave.sightings[shadow.slot].glow = shadow.light;
        wave.sightings[shadow.slot].to_glow = shadow.direction;
    }
}

// Finds the first hits of the paths that the wave was given. It keeps those that meet the outside of something, and
// counts them.
inline size_t shoot_from_probes(const TraceJob& job, Wave& wave) {
    StoredPath* paths = wave.paths[0].data();
    for (size_t slot = 0; slot < wave.count; ++slot) {
        const auto& start = wave.starts[slot];
        wave.sequences[slot] = shading::pixel_sequence(job, start.x, start.y, start.index);
        wave.sightings[slot] = {};
    }
    RayContext context(job, wave, for_coverage);
    for (size_t slot = 0; slot < wave.count; slot += ProbeFitter::rays)
        std::fill_n(&wave.looked_in[slot], ProbeFitter::rays, is_looked_in_at(context, &paths[slot]));
    if (job.tables.emitters != nullptr && job.tables.light_node_count > 0) sample_glow(job, wave);

    size_t count = 0;
    for (size_t slot = 0; slot < wave.count; ++slot) {
        const auto [hit, from_behind] = trace_one(context, paths[slot]);
        const bool inside = from_behind && !shading::has(job.parts[hit.part].material_flags, material_translucent);
        wave.sightings[slot].distance = inside ? -hit.distance : hit.distance;
        if (hit.part == none) wave.sightings[slot].clear = vec3(1);
        if (inside || hit.part == none) continue;
        wave.hits[count] = hit;
        paths[count++] = paths[slot];
    }
    return count;
}

}  // namespace candela::lanes
