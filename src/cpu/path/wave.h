#pragma once

// What the path tracer hands its kernel, and what comes back.

#include <array>
#include <vector>

#include <embree4/rtcore.h>

#include "cpu/path/part.h"
#include "render/probe_fitter.h"

namespace candela {

// The same for every wave of a frame.
struct TraceJob {
    RTCScene bvh = nullptr;
    const Part* parts = nullptr;
    const Placement* placements = nullptr;
    shading::Tables tables{};
    shading::View view{};
    vec2 size{1};
    uint32_t seed = 0;
    uint32_t bounces = 0;
    float exposure = 1;
    float blur = 1;           // The share of a ray's cone that its textures are averaged over.
    float min_roughness = 0;  // After a rough bounce.
    float max_indirect = 0;   // The most that one bounced sample may bring.
    bool tent = false;
    bool show_environment = false;
    bool cutaways = false;  // Whether there is light outside for one to let in.
    bool guides = false;
    bool matte = false;
    bool depth_only = false;
    bool probing = false;  // A wave comes with its first paths, and gives back sightings.
};

// A record is written once over its types: plain ones where it is stored, and lanes in the kernel.
struct PlainTypes {
    using Float = float;
    using Uint = uint32_t;
    using Vec2 = vec2;
    using Vec3 = vec3;
};

template <class T>
struct StartOf {
    T::Uint x, y;
    T::Uint index;
    T::Float level;  // About how bright the pixel is, or 0 if that is not known yet.
};

template <class T>
struct PathOf {
    T::Vec3 origin;
    T::Float width;  // Of the ray's cone, at its origin.
    T::Vec3 direction;
    T::Float reach;
    T::Vec3 throughput;
    T::Float spread;
    T::Vec3 vertex;  // Where the lights were last sampled, and with which normal.
    T::Uint slot;
    T::Vec3 normal;
    T::Float density;  // Of the direction. 0 where no light sample could have found it.
    T::Vec3 absorption;
    T::Uint state;
};

// PathOf::state. The bounces so far are above these.
constexpr uint32_t path_direct = 1;     // It has met nothing.
constexpr uint32_t path_straight = 2;   // It has only passed through windows.
constexpr uint32_t path_unguided = 4;   // It has given the denoiser no guides yet.
constexpr uint32_t path_scattered = 8;  // It has bounced off something rough.
constexpr uint32_t path_bounce_shift = 4;

template <class T>
struct HitOf {
    T::Vec2 barycentric;
    T::Uint part;  // `none` for a miss.
    T::Uint triangle;
    T::Float distance;
};

template <class T>
struct ShadowOf {
    T::Vec3 origin;
    T::Uint slot;
    T::Vec3 direction;
    T::Float reach;
    T::Vec3 light;
    T::Uint dimension;
};

// A window that a shadow ray went through.
template <class T>
struct CrossingOf {
    HitOf<T> hit;
    T::Uint shadow;
};

struct Sample {
    enum class Layer : uint8_t { none, lit, unlit };

    vec3 radiance;  // Or the depth, in x.
    Layer layer;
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
    std::array<StartOf<PlainTypes>, capacity> starts;
    std::array<Sample, capacity> samples;
    std::array<Guide, capacity> guides;
    std::array<Sighting, capacity> sightings;
    bool hit_something = false;

    // The kernel's own.
    std::array<shading::Sequence, capacity> sequences;
    std::array<bool, capacity> looked_in;  // Through the back of a face.
    alignas(64) std::array<std::array<PathOf<PlainTypes>, capacity + widest_batch>, 2> paths;
    std::array<HitOf<PlainTypes>, capacity> hits;
    std::array<uint32_t, capacity> order;
    std::array<ShadowOf<PlainTypes>, 3 * capacity> shadows;
    std::vector<CrossingOf<PlainTypes>> crossings;
};

}  // namespace candela

// kernel/kernel.cpp, for each instruction set. It turns a wave's starts into its samples and guides.
extern "C" {
void candela_trace_wave_sse2(const candela::TraceJob& job, candela::Wave& wave);
void candela_trace_wave_avx2(const candela::TraceJob& job, candela::Wave& wave);
void candela_trace_wave_avx512(const candela::TraceJob& job, candela::Wave& wave);
}
