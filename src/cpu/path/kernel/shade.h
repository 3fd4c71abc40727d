#pragma once

// The shading text's step of a path, a batch at a time, with its results put in a wave's lists.

#include "cpu/kernel/hit_point.h"
#include "cpu/path/kernel/batch.h"

namespace candela::lanes {

inline HitPoint locate(const TraceJob& job, const HitRecord& hit) {
    return locate(job, job.tables, hit.part, hit.triangle, [&](const auto& /*corners*/) { return hit.barycentric; });
}

struct Step {
    Wave& wave;
    uint32_t first_dimension;
    StoredPath* next_paths;
    size_t next_count = 0;
    size_t shadow_count = 0;
};

inline void add_radiance(Step& step, Uint slots, const Vec3& light, Mask chosen) {
    for_each_value(chosen, slots, light, [&](uint32_t slot, vec3 value) { step.wave.samples[slot].radiance += value; });
}

inline void set_guides(Step& step, Uint slots, const Vec3& albedo, const Vec3& normal, Mask chosen) {
    for_each_value(chosen, slots, albedo, [&](uint32_t slot, vec3 value) { step.wave.guides[slot].albedo = value; });
    for_each_value(chosen, slots, normal, [&](uint32_t slot, vec3 value) { step.wave.guides[slot].normal = value; });
}

WIDE void set_layer(Step& step, Uint slots, uint32_t layer, Mask chosen) {
    const std::array<uint32_t, lane_count> each = slots.array();
    for_each_lane(chosen, [&](size_t lane) { step.wave.samples[each[lane]].layer = layer; });
}

WIDE void set_lesson(Step& step, Uint slots, Uint bins, Mask chosen) {
    const std::array<uint32_t, lane_count> each = slots.array();
    const std::array<uint32_t, lane_count> found = bins.array();
    for_each_lane(chosen, [&](size_t lane) {
        step.wave.lessons[step.first_dimension / dimensions_per_step][each[lane]].bin = found[lane];
    });
}

WIDE void add_shadow(Step& step, uint32_t /*kind*/, const ShadowRecord& shadow, Mask chosen) {
    append(step.wave.shadows.data(), step.shadow_count, shadow, chosen);
}

WIDE void add_path(Step& step, const PathRecord& path, Mask chosen) {
    append(step.next_paths, step.next_count, path, chosen);
}

#include "shading/path_step.h"

inline void shade_misses(Step& step, const TraceJob& job, const PathRecord& path, Mask live) {
    if (job.probing) {
        for_each_value(live && has(path.state, path_straight), path.slot, path.throughput,
                       [&](uint32_t slot, vec3 value) { step.wave.sightings[slot].clear = value; });
        live = live && !has(path.state, path_straight);
    }
    shade_miss(step, job, path, gather<Sequence>(step.wave.sequences.data(), path.slot), live);
}

inline void shade_hits(Step& step, const TraceJob& job, PathRecord& path, const HitRecord& hit, Mask live) {
    HitPoint at = locate(job, hit);
    shade_hit(step, job, path, at, hit.distance, gather<Sequence>(step.wave.sequences.data(), path.slot),
              gather<Start>(step.wave.starts.data(), path.slot).level, live);
}

// Dims each shadow ray by the windows that it crossed.
inline void tint_shadows(const TraceJob& job, Wave& wave) {
    for_each_batch(0, wave.crossings.size(), [&](Uint indices, Mask live) {
        const auto crossing = gather<CrossingOf<HitRecord, Uint>>(wave.crossings.data(), indices);
        const Vec3 direction = gather<ShadowRecord>(wave.shadows.data(), crossing.shadow).direction;
        for_each_value(live, crossing.shadow, window_tint(job.tables, locate(job, crossing.hit), direction),
                       [&](uint32_t shadow, vec3 tint) { wave.shadows[shadow].light *= tint; });
    });
}

}  // namespace candela::lanes
