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
    bool skip_backs = false;

    RayContext(const TraceJob& of_job, Wave& of_wave, uint32_t first_dimension)
        : embree(), job(&of_job), wave(&of_wave), dimension(first_dimension) {
        rtcInitRayQueryContext(&embree);
    }
};

[[gnu::flatten]] inline float coverage_at(const Tables& tables, const Part& part, const StoredHit& hit) {
    const shading::MaterialRecord& material = tables.materials[part.material];
    const uvec3 corners = part.triangles[hit.triangle];
    const auto blend = [&](const auto* records, auto member) {
        const auto first = records[corners.x].*member;
        return first + (records[corners.y].*member - first) * hit.barycentric.x +
               (records[corners.z].*member - first) * hit.barycentric.y;
    };
    shading::TextureRecord map = tables.textures[material.first_texture + slot_base_colour];
    float alpha = material.base_colour.w;
    vec2 uv(0);
    if (!shading::has(map.flags, texture_second_uv)) {
        uv = blend(part.vertices, &shading::VertexRecord::uv);
    } else if (part.extras != nullptr) {
        uv = blend(part.extras, &shading::VertexExtraRecord::uv);
    }
    if (part.extras != nullptr) alpha *= blend(part.extras, &shading::VertexExtraRecord::colour).w;
    map.last_level = 0;
    return shading::coverage(
        material, alpha * shading::sample_texture(tables, map, shading::map_point(map, uv), vec2(0), vec2(0)).w);
}

// The number is tied to the triangle, so it gives the same answer however often the BVH offers that one.
inline bool is_covered(const RayContext& context, const Part& part, const StoredHit& hit, uint32_t slot) {
    const float share = part.coverage >= 0 ? part.coverage : coverage_at(context.job->tables, part, hit);
    if (share <= 0 || share >= 1 || context.job->depth_only) return share >= 0.5f;
    const uint32_t dimension = shading::hash(shading::hash(hit.part * 4099u + context.dimension) + hit.triangle);
    return shading::random_1d(context.wave->sequences[slot], dimension) < share;
}

inline void note_crossing(const RayContext& context, const StoredHit& hit) {
    std::vector<CrossingOf<PlainTypes>>& crossings = context.wave->crossings;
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

inline vec3 hit_normal(RTCHitN* hits, unsigned count, unsigned i) {
    return {RTCHitN_Ng_x(hits, count, i), RTCHitN_Ng_y(hits, count, i), RTCHitN_Ng_z(hits, count, i)};
}

inline void filter_hits(const RTCFilterFunctionNArguments* call) {
    const auto& context = *reinterpret_cast<const RayContext*>(call->context);
    const unsigned count = call->N;
    for (unsigned i = 0; i < count; ++i) {
        if (call->valid[i] == 0) continue;
        const StoredHit hit = stored_hit(call->ray, call->hit, count, i);
        const Part& part = context.job->parts[hit.part];
        bool stops = true;
        if (context.skip_backs && part.single_sided) {
            // Within an instance, the ray and the normal are both in the mesh's own space.
            const vec3 direction(RTCRayN_dir_x(call->ray, count, i), RTCRayN_dir_y(call->ray, count, i),
                                 RTCRayN_dir_z(call->ray, count, i));
            stops =
                glm::dot(hit_normal(call->hit, count, i), direction) * (part.placement == 0 ? part.winding : 1) <= 0;
        }
        stops = stops && is_covered(context, part, hit, RTCRayN_id(call->ray, count, i));
        if (stops && part.window && context.shadow != none) {
            note_crossing(context, hit);
            stops = false;
        }
        if (!stops) call->valid[i] = 0;
    }
}

template <class Arguments>
Arguments query_arguments(RayContext& context, RTCRayQueryFlags flags = RTC_RAY_QUERY_FLAG_INCOHERENT) {
    return {.flags = flags, .feature_mask = RTC_FEATURE_FLAG_ALL, .context = &context.embree, .filter = filter_hits};
}

template <class Stored>
RTCRay embree_ray(const Stored& ray) {
    return {ray.origin.x, ray.origin.y, ray.origin.z, 0, ray.direction.x, ray.direction.y, ray.direction.z, 0,
            ray.reach,    ~0u,          ray.slot,     0};
}

inline StoredHit trace_one(RayContext& context, const StoredPath& path) {
    RTCRayHit query;
    query.ray = embree_ray(path);
    query.hit.geomID = query.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
    query.hit.u = query.hit.v = 0;
    query.hit.primID = 0;
    context.skip_backs = shading::has(path.state, path_straight);
    auto arguments = query_arguments<RTCIntersectArguments>(
        context, context.skip_backs ? RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER : RTC_RAY_QUERY_FLAG_INCOHERENT);
    rtcIntersect1(context.job->bvh, &query, &arguments);
    return stored_hit(reinterpret_cast<RTCRayN*>(&query.ray), reinterpret_cast<RTCHitN*>(&query.hit), 1, 0);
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
inline void trace_packet(RayContext& context, const Path& path, Mask live, const StoredPath* stored, StoredHit* hits) {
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
    context.skip_backs = false;
    auto arguments = query_arguments<RTCIntersectArguments>(context, RTC_RAY_QUERY_FLAG_COHERENT);
    intersect(valid.data(), context.job->bvh, &packet, &arguments);

    for_each_lane(live, [&](size_t lane) {
        auto* found = reinterpret_cast<RTCHitN*>(&packet.hit);
        hits[lane] = stored_hit(reinterpret_cast<RTCRayN*>(&packet.ray), found, lane_count, lane);
        if (hits[lane].part == none) return;
        const Part& part = context.job->parts[hits[lane].part];
        if (!part.single_sided) return;
        vec3 normal = hit_normal(found, lane_count, lane);
        const Placement& place = context.job->placements[part.placement];
        normal =
            part.placement == 0 ? normal * part.winding : mat3(place.normal_x, place.normal_y, place.normal_z) * normal;
        if (glm::dot(normal, stored[lane].direction) > 0) hits[lane] = trace_one(context, stored[lane]);
    });
}

// Puts out the light of each shadow ray that is blocked, and lists the windows that the others cross.
inline void trace_shadows(const TraceJob& job, Wave& wave, std::span<StoredShadow> shadows) {
    RayContext context(job, wave, 0);
    auto arguments = query_arguments<RTCOccludedArguments>(context);
    wave.crossings.clear();
    for (context.shadow = 0; context.shadow < shadows.size(); ++context.shadow) {
        StoredShadow& shadow = shadows[context.shadow];
        const size_t crossed = wave.crossings.size();
        RTCRay ray = embree_ray(shadow);
        context.dimension = shadow.dimension;
        rtcOccluded1(job.bvh, &ray, &arguments);
        if (ray.tfar >= 0) continue;
        shadow.light = vec3(0);
        wave.crossings.resize(crossed);
    }
}

}  // namespace candela::lanes
