// Traces one wave. Rays go to Embree one after another, and all the rest is done a register at a time.

#include <numeric>

#include "cpu/path/kernel/probes.h"
#include "cpu/path/kernel/rays.h"
#include "cpu/path/kernel/shade.h"

namespace candela::lanes {
namespace {

// Fills in the first paths and their hits.
void shoot_from_camera(const TraceJob& job, Wave& wave) {
    RayContext context(job, wave, for_coverage);
    size_t first = 0;
    for_each_batch(0, wave.count, [&](Uint slots, Mask live) {
        const auto start = gather<Start>(wave.starts.data(), slots);
        const Sequence sequence = pixel_sequence(job, start.x, start.y, start.index);
        const PathRecord path = start_path(job, sequence, Vec2(Float(start.x), Float(start.y)), slots);
        std::ranges::copy(unzip<StoredPath>(path), &wave.paths[0][first]);
        const std::array<uint32_t, lane_count> seeds = sequence.pixel_seed.array();
        const std::array<uint32_t, lane_count> indices = sequence.reversed_index.array();
        for_each_lane(live, [&](size_t lane) { wave.sequences[first + lane] = {seeds[lane], indices[lane]}; });
        trace_packet(context, path, live, &wave.paths[0][first], &wave.hits[first]);
        first += lane_count;
    });
}

void record_depths(const TraceJob& job, Wave& wave) {
    for (size_t slot = 0; slot < wave.count; ++slot) {
        if (wave.hits[slot].part == none) continue;
        wave.samples[slot].radiance.x =
            shading::depth_along(job, wave.paths[0][slot].direction, wave.hits[slot].distance);
    }
}

struct Sorted {
    size_t hits;  // Wave::order lists these first, by the lobes that they need, and then the misses.
    size_t end;
};

Sorted sort_hits(const TraceJob& job, Wave& wave, const StoredPath* paths, size_t count) {
    constexpr size_t missed = lobe_classes;
    constexpr size_t ended = missed + 1;
    std::array<uint8_t, Wave::capacity> classes;
    std::array<uint32_t, ended + 2> places{};
    for (size_t i = 0; i < count; ++i) {
        classes[i] = missed;
        if (const StoredHit& hit = wave.hits[i]; hit.part != none) {
            const Part& part = job.parts[hit.part];
            classes[i] = shading::ends_at(job, paths[i].state, part.material_flags) ? ended : part.lobes;
            __builtin_prefetch(&part.triangles[hit.triangle]);
        }
        ++places[classes[i] + 1];
    }
    std::partial_sum(places.begin(), places.end(), places.begin());
    const Sorted sorted{places[missed], places[ended]};
    for (size_t i = 0; i < count; ++i) wave.order[places[classes[i]]++] = static_cast<uint32_t>(i);
    return sorted;
}

// From the first `count` paths and their hits.
void follow_paths(const TraceJob& job, Wave& wave, size_t count) {
    for (uint32_t number = 0; count > 0 && number < job.bounces + max_windows; ++number) {
        const StoredPath* paths = wave.paths[number % 2].data();
        Step step{wave, number * dimensions_per_step, wave.paths[1 - number % 2].data()};
        if (number > 0) {
            RayContext context(job, wave, step.first_dimension + for_coverage);
            for (size_t i = 0; i < count; ++i) wave.hits[i] = trace_one(context, paths[i]).hit;
        }

        const Sorted sorted = sort_hits(job, wave, paths, count);
        for_each_batch(0, sorted.hits, [&](Uint places, Mask live) {
            const auto indices = gather<Uint>(wave.order.data(), places);
            auto path = gather<PathRecord>(paths, indices);
            shade_hits(step, job, path, gather<HitRecord>(wave.hits.data(), indices), live);
        });
        for_each_batch(sorted.hits, sorted.end, [&](Uint places, Mask live) {
            shade_misses(step, job, gather<PathRecord>(paths, gather<Uint>(wave.order.data(), places)), live);
        });

        const std::span shadows(wave.shadows.data(), step.shadow_count);
        trace_shadows(job, wave, shadows);
        tint_shadows(job, wave);
        for (const StoredShadow& shadow : shadows) wave.samples[shadow.slot].radiance += shadow.light;
        if (traces(job, tracing_lessons) && number < guided_steps) {
            for (size_t slot = 0; slot < wave.count; ++slot)
                wave.lessons[number][slot].before = shading::average(wave.samples[slot].radiance);
        }
        count = step.next_count;
    }
}

void trace_wave(const TraceJob& job, Wave& wave) {
    std::fill_n(wave.samples.begin(), wave.count, Sample{vec3(0), layer_lit});
    std::fill_n(wave.looked_in.begin(), wave.count, false);
    if (job.probing) {
        follow_paths(job, wave, shoot_from_probes(job, wave));
        for (size_t slot = 0; slot < wave.count; ++slot) {
            if (const vec3 found = wave.samples[slot].radiance; is_finite(found)) wave.sightings[slot].radiance = found;
        }
        return;
    }
    if (traces(job, tracing_guides)) std::fill_n(wave.guides.begin(), wave.count, Guide{vec3(0), vec3(0)});
    if (traces(job, tracing_lessons)) {
        for (auto& lessons : wave.lessons) std::fill_n(lessons.begin(), wave.count, shading::Lesson{none, 0});
    }
    shoot_from_camera(job, wave);
    wave.hit_something = std::any_of(wave.hits.data(), wave.hits.data() + wave.count,
                                     [](const StoredHit& hit) { return hit.part != none; });
    if (traces(job, tracing_depth)) {
        record_depths(job, wave);
    } else {
        follow_paths(job, wave, wave.count);
    }
}

}  // namespace
}  // namespace candela::lanes

extern "C" void CANDELA_KERNEL(const candela::TraceJob& job, candela::Wave& wave) {
    const candela::lanes::FlushToZero flush;
    candela::lanes::trace_wave(job, wave);
}
