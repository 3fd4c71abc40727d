#pragma once

// What the path tracer hands its kernel, and what comes back.

#include <array>
#include <vector>

#include <embree4/rtcore.h>

#include "cpu/part.h"
#include "render/guiding.h"
#include "render/probe_fitter.h"

namespace candela {

// The same for every wave of a frame.
struct TraceJob : shading::Tracing {
    RTCScene bvh = nullptr;
    const Part* parts = nullptr;
    const Placement* placements = nullptr;
    bool probing = false;  // A wave comes with its first paths, and gives back sightings.
};

// These two are written once over their types: plain ones where they are stored, and lanes in the kernel.
template <class Uint, class Float>
struct StartOf {
    Uint x, y;
    Uint index;
    Float level;  // About how bright the pixel is, or 0 if that is not known yet.
};

// A window that a shadow ray went through.
template <class Hit, class Uint>
struct CrossingOf {
    Hit hit;
    Uint shadow;
};

struct Sample {
    vec3 radiance;  // Or the depth, in x.
    uint32_t layer;
};

struct Guide {
    vec3 albedo;
    vec3 normal;
};

// Some camera samples that are traced together, a bounce at a time. Each has a slot.
struct alignas(64) Wave {
    static constexpr size_t capacity = 1024;
    static constexpr size_t widest_batch = 16;

    size_t count = 0;
    std::array<StartOf<uint32_t, float>, capacity> starts;
    std::array<Sample, capacity> samples;
    std::array<Guide, capacity> guides;
    std::array<Sighting, capacity> sightings;
    std::array<std::array<shading::Lesson, capacity>, shading::guided_steps> lessons;
    bool hit_something = false;

    // The kernel's own.
    std::array<shading::Sequence, capacity> sequences;
    std::array<bool, capacity> looked_in;  // Through the back of a face.
    alignas(64) std::array<std::array<shading::PathRecord, capacity + widest_batch>, 2> paths;
    std::array<shading::HitRecord, capacity> hits;
    std::array<uint32_t, capacity> order;
    std::array<shading::ShadowRecord, shading::light_kinds * capacity> shadows;
    std::vector<CrossingOf<shading::HitRecord, uint32_t>> crossings;
};

}  // namespace candela

// kernel/kernel.cpp, for each instruction set. It turns a wave's starts into its samples and guides.
extern "C" {
void candela_trace_wave_sse2(const candela::TraceJob& job, candela::Wave& wave);
void candela_trace_wave_avx2(const candela::TraceJob& job, candela::Wave& wave);
void candela_trace_wave_avx512(const candela::TraceJob& job, candela::Wave& wave);
}
