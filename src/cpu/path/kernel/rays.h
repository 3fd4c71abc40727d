#pragma once

// Asking Embree what rays meet, with cut-outs, blending, back faces and windows decided on the way.

#include <algorithm>
#include <span>

#include "cpu/path/kernel/batch.h"

namespace candela::lanes {

// Embree hands this to the filter. A ray's `id` is its slot.
struct RayContext {
    RTCRayQueryContext embree;
    const TraceJob* job;
    Wave* wave;
    uint32_t dimension;
    uint32_t shadow = none;  // Of a shadow ray: its index.
    uint32_t skip = 0;
    vec3 origin{0};  // Of a ray that skips, in render space.
    vec3 direction{0};
    float first_skipped = far_away;  // The distance to the nearest solid face that it went through.

    RayContext(const TraceJob& of_job, Wave& of_wave, uint32_t first_dimension)
        : embree(), job(&of_job), wave(&of_wave), dimension(first_dimension) {
        rtcInitRayQueryContext(&embree);
    }

    template <class Stored>
    void aim(const Stored& ray, uint32_t to_skip) {
        skip = to_skip;
        origin = ray.origin;
        direction = ray.direction;
        first_skipped = far_away;
    }
};

[[gnu::flatten]] inline float coverage_at(const Tables& tables, const Part& part, const StoredHit& hit) {
    const uvec3 corners = part.triangles[hit.triangle];
    const auto blend = [&](const auto* records, auto member) {
        const auto first = records[corners.x].*member;
        return first + (records[corners.y].*member - first) * hit.barycentric.x +
               (records[corners.z].*member - first) * hit.barycentric.y;
    };
    const bool extra = part.extras_may_cut;
    return shading::coverage_at(tables, tables.materials[part.material],
                                blend(part.vertices, &shading::VertexRecord::uv),
                                extra ? blend(part.extras, &shading::VertexExtraRecord::uv) : vec2(0),
                                extra ? blend(part.extras, &shading::VertexExtraRecord::colour).w : 1);
}

inline bool is_covered(const RayContext& context, const Part& part, const StoredHit& hit, uint32_t slot) {
    const float share = part.coverage >= 0 ? part.coverage : coverage_at(context.job->tables, part, hit);
    if (share <= 0 || share >= 1 || traces(*context.job, tracing_depth)) return share >= 0.5f;
    return shading::happens_to_stop(context.wave->sequences[slot], context.dimension, hit.part, hit.triangle, share);
}

inline void note_crossing(const RayContext& context, const StoredHit& hit) {
    auto& crossings = context.wave->crossings;
    for (auto known = crossings.rbegin(); known != crossings.rend() && known->shadow == context.shadow; ++known) {
        if (known->hit.part == hit.part && known->hit.triangle == hit.triangle) return;
    }
    crossings.push_back({hit, context.shadow});
}

inline uint32_t part_of(uint32_t instance, uint32_t geometry) {
    return instance != RTC_INVALID_GEOMETRY_ID ? instance : geometry;
}

inline StoredHit stored_hit(RTCRayN* rays, RTCHitN* hits, unsigned count, unsigned i) {
    const uint32_t geometry = RTCHitN_geomID(hits, count, i);
    return {{RTCHitN_u(hits, count, i), RTCHitN_v(hits, count, i)},
            geometry == RTC_INVALID_GEOMETRY_ID ? none : part_of(RTCHitN_instID(hits, count, i, 0), geometry),
            RTCHitN_primID(hits, count, i),
            RTCRayN_tfar(rays, count, i)};
}

// In render space, and of any length.
inline vec3 front_normal(const TraceJob& job, const Part& part, RTCHitN* hits, unsigned count, unsigned i) {
    const vec3 normal(RTCHitN_Ng_x(hits, count, i), RTCHitN_Ng_y(hits, count, i), RTCHitN_Ng_z(hits, count, i));
    const Placement& place = job.placements[part.placement];
    return part.placement == 0 ? normal * part.winding : mat3(place.normal_x, place.normal_y, place.normal_z) * normal;
}

inline void filter_hits(const RTCFilterFunctionNArguments* call) {
    auto& context = *reinterpret_cast<RayContext*>(call->context);
    const unsigned count = call->N;
    for (unsigned i = 0; i < count; ++i) {
        if (call->valid[i] == 0) continue;
        const StoredHit hit = stored_hit(call->ray, call->hit, count, i);
        const Part& part = context.job->parts[hit.part];
        const bool skipped =
            context.skip != 0 && part.single_sided &&
            shading::is_skipped(context.job->view, context.skip, context.origin + context.direction * hit.distance,
                                context.direction, front_normal(*context.job, part, call->hit, count, i),
                                part.trails != nullptr);
        if (skipped && part.coverage == 1 && !part.window)
            context.first_skipped = std::min(context.first_skipped, hit.distance);
        bool stops = !skipped && is_covered(context, part, hit, RTCRayN_id(call->ray, count, i));
        if (stops && part.window && context.shadow != none) {
            note_crossing(context, hit);
            stops = false;
        }
        if (!stops) call->valid[i] = 0;
    }
}

template <class Arguments>
Arguments query_arguments(RayContext& context, RTCRayQueryFlags flags = RTC_RAY_QUERY_FLAG_INCOHERENT) {
    if (context.skip != 0) flags = RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER;
    return {.flags = flags, .feature_mask = RTC_FEATURE_FLAG_ALL, .context = &context.embree, .filter = filter_hits};
}

template <class Stored>
RTCRay embree_ray(const Stored& ray) {
    return {ray.origin.x, ray.origin.y, ray.origin.z, 0, ray.direction.x, ray.direction.y, ray.direction.z, 0,
            ray.reach,    ~0u,          ray.slot,     0};
}

struct Found {
    StoredHit hit;
    bool from_behind;  // Of a single-sided face.
};

WIDE Found found_in(const TraceJob& job, const vec3& direction, auto& query, unsigned count, unsigned i) {
    auto* hits = reinterpret_cast<RTCHitN*>(&query.hit);
    const StoredHit hit = stored_hit(reinterpret_cast<RTCRayN*>(&query.ray), hits, count, i);
    return {hit, hit.part != none && job.parts[hit.part].single_sided &&
                     glm::dot(front_normal(job, job.parts[hit.part], hits, count, i), direction) > 0};
}

WIDE Found find_nearest(RayContext& context, const StoredPath& path, uint32_t skip) {
    RTCRayHit query;
    query.ray = embree_ray(path);
    query.hit.geomID = query.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
    query.hit.u = query.hit.v = 0;
    query.hit.primID = 0;
    context.aim(path, skip);
    auto arguments = query_arguments<RTCIntersectArguments>(context);
    rtcIntersect1(context.job->bvh, &query, &arguments);
    return found_in(*context.job, path.direction, query, 1, 0);
}

inline Found trace_one(RayContext& context, const StoredPath& path) {
    bool& looked_in = context.wave->looked_in[path.slot];
    // A probe sees through the faces that the camera does.
    const bool straight = shading::has(path.state, path_straight);
    const uint32_t backs = context.job->probing ? skip_averted_backs : skip_backs;
    const Found found = find_nearest(context, path, (straight ? backs : 0) | (looked_in ? skip_averted_fronts : 0));
    if (!shading::went_inside(context.first_skipped, found.hit.distance)) return found;
    if (straight) looked_in = traces(*context.job, tracing_cutaways);
    // A ray that went into a solid stops where it entered.
    return found.from_behind ? find_nearest(context, path, 0) : found;
}

inline void intersect(const int* valid, RTCScene bvh, RTCRayHit4* packet, RTCIntersectArguments* arguments) {
    rtcIntersect4(valid, bvh, packet, arguments);
}
inline void intersect(const int* valid, RTCScene bvh, RTCRayHit8* packet, RTCIntersectArguments* arguments) {
    rtcIntersect8(valid, bvh, packet, arguments);
}
inline void intersect(const int* valid, RTCScene bvh, RTCRayHit16* packet, RTCIntersectArguments* arguments) {
    rtcIntersect16(valid, bvh, packet, arguments);
}

// Camera rays go as a packet. Back faces are rare, so the few rays that meet one are traced again.
inline void trace_packet(RayContext& context, const PathRecord& path, Mask live, const StoredPath* stored,
                         StoredHit* hits) {
    using Packet =
        std::conditional_t<lane_count == 16, RTCRayHit16, std::conditional_t<lane_count == 8, RTCRayHit8, RTCRayHit4>>;
    struct Rays {
        Vec4 origin, direction;
        Float reach;
        Uint mask, id, flags;
    };
    Packet packet{};
    packet.ray = std::bit_cast<decltype(packet.ray)>(
        Rays{{path.origin, 0.0f}, {path.direction, 0.0f}, path.reach, ~0u, path.slot, 0u});
    std::ranges::fill(packet.hit.geomID, RTC_INVALID_GEOMETRY_ID);
    std::ranges::fill(packet.hit.instID[0], RTC_INVALID_GEOMETRY_ID);
    alignas(64) const auto valid = std::bit_cast<std::array<int, lane_count>>(select(live, Uint(~0u), Uint(0u)));
    context.skip = 0;
    auto arguments = query_arguments<RTCIntersectArguments>(context, RTC_RAY_QUERY_FLAG_COHERENT);
    intersect(valid.data(), context.job->bvh, &packet, &arguments);

    for_each_lane(live, [&](size_t lane) {
        const Found found = found_in(*context.job, stored[lane].direction, packet, lane_count, lane);
        hits[lane] = (found.from_behind ? trace_one(context, stored[lane]) : found).hit;
    });
}

// Puts out the light of each shadow ray that is blocked, and lists the windows that the others cross.
inline void trace_shadows(const TraceJob& job, Wave& wave, std::span<StoredShadow> shadows) {
    RayContext context(job, wave, 0);
    wave.crossings.clear();
    for (context.shadow = 0; context.shadow < shadows.size(); ++context.shadow) {
        StoredShadow& shadow = shadows[context.shadow];
        const size_t crossed = wave.crossings.size();
        RTCRay ray = embree_ray(shadow);
        context.dimension = shadow.dimension;
        context.aim(shadow, wave.looked_in[shadow.slot] ? skip_averted_fronts : 0);
        auto arguments = query_arguments<RTCOccludedArguments>(context);
        rtcOccluded1(job.bvh, &ray, &arguments);
        if (ray.tfar >= 0) continue;
        shadow.light = vec3(0);
        wave.crossings.resize(crossed);
    }
}

}  // namespace candela::lanes
