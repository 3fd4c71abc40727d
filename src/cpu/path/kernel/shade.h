#pragma once

// One step of a batch of paths: the light that they find, the shadow rays that they ask for, and where they go next.

#include "cpu/path/kernel/hit_point.h"

namespace candela::lanes {

// A shadow ray that could bring less than this share of its pixel's light plays roulette for its cost.
constexpr float worthwhile_shadow = 0.25f;

// A path plays roulette once it carries less than this.
constexpr float worthwhile_throughput = 0.25f;

// What one step adds to.
struct Step {
    const TraceJob& job;
    Wave& wave;
    uint32_t first_dimension;
    StoredPath* next_paths;
    size_t next_count = 0;
    size_t shadow_count = 0;
};

// A point that paths scatter from.
struct Vertex {
    const Path& path;
    const HitPoint& at;
    const Surface& surface;
    const Bsdf& bsdf;
    Vec3 light_normal;  // Zero where light from behind counts too.
    Mask scatters;      // Those that are out of bounces may only pass through a window.
    Float level;
};

WIDE Uint bounces_of(const Path& path) { return path.state >> path_bounce_shift; }

WIDE Vec3 limited(const Step& step, const Vec3& light, Mask indirect) {
    if (step.job.max_indirect == 0) return light;
    return light * select(indirect, min(step.job.max_indirect / largest(light), Float(1.0f)), Float(1.0f));
}

inline void add_light(const Step& step, const Path& path, const Vec3& light, Mask live) {
    const Vec3 brought = limited(step, path.throughput * light, Uint(1u) < bounces_of(path));
    for_each_value(live && largest(brought) > 0.0f, path.slot, brought,
                   [&](uint32_t slot, vec3 value) { step.wave.samples[slot].radiance += value; });
}

inline void add_guides(const Step& step, const Path& path, const Vec3& albedo, const Vec3& normal, Mask chosen) {
    for_each_value(chosen, path.slot, min(path.throughput * albedo, Vec3(1.0f)),
                   [&](uint32_t slot, vec3 value) { step.wave.guides[slot].albedo = value; });
    for_each_value(chosen, path.slot, normal,
                   [&](uint32_t slot, vec3 value) { step.wave.guides[slot].normal = value; });
}

inline void set_layer(const Step& step, const Path& path, Mask chosen, Sample::Layer layer) {
    if (!some(chosen)) return;
    const std::array<uint32_t, lane_count> slots = path.slot.array();
    for_each_lane(chosen, [&](size_t lane) { step.wave.samples[slots[lane]].layer = layer; });
}

inline void shade_misses(const Step& step, const Path& path, Mask live) {
    const Tables& tables = step.job.tables;
    if (step.job.probing) {
        for_each_value(live && has(path.state, path_straight), path.slot, path.throughput,
                       [&](uint32_t slot, vec3 value) { step.wave.sightings[slot].clear = value; });
        live = live && !has(path.state, path_straight);
    }
    if (!step.job.show_environment) {
        set_layer(step, path, live && has(path.state, path_direct), Sample::Layer::none);
        live = live && !has(path.state, path_direct);
    }
    Vec3 light(vec3(tables.environment[0]));
    Float weight = 1.0f;
    if (tables.environment_size != uvec2(1)) {
        const Vec2 place = map_from_direction(path.direction);
        light = environment_at(tables, place);
        if (some(path.density > 0.0f)) {
            weight = select(path.density > 0.0f,
                            power_heuristic(path.density, environment_density(tables, path.direction, place)), weight);
        }
    }
    add_light(step, path, light * weight, live);
    if (step.job.guides)
        add_guides(step, path, light / (largest(light) + 0.25f / step.job.exposure), Vec3(0.0f),
                   live && has(path.state, path_unguided));
}

// Emission is read unfiltered, as the light tree's samples read it.
inline void add_emission(const Step& step, const Path& path, const HitPoint& at, Mask live) {
    const Tables& tables = step.job.tables;
    const SurfacePoint& point = at.point;
    Vec3 light = emitted(at.material, xyz(read_slot(tables, at.material, slot_emission, point)),
                         -dot(point.face_normal, path.direction));
    if (const Mask aimed_at = live && at.trail != none && path.density > 0.0f && largest(light) > 0.0f;
        some(aimed_at)) {
        const Float density = light_chance(tables, path.vertex, path.normal, at.trail, aimed_at) *
                              triangle_density(point.edge1, point.edge2, point.position - path.vertex);
        light = light * select(aimed_at, power_heuristic(path.density, density), Float(1.0f));
    }
    add_light(step, path, light, live);
}

// What fills the space that a ray leaves the vertex into.
WIDE Vec3 absorption_toward(const Vertex& vertex, Mask below) {
    const Vec3 beyond = select(vertex.surface.front, vertex.at.material.absorption, Vec3(0.0f));
    return select(below && vertex.bsdf.volume, beyond, vertex.path.absorption);
}

inline void ask_for_shadow(Step& step, const Vertex& vertex, const LightSample& light, Float roulette,
                           uint32_t dimension) {
    const Surface& surface = vertex.surface;
    const Float height = dot(light.direction, surface.face_normal);
    Mask above = height > 0.0f;
    Float lift = vertex.at.margin;
    // A sun or a lamp would draw each facet's edge along the terminator. There, rays start on the curved surface.
    const Float side = select(surface.front, Float(1.0f), Float(-1.0f));
    const Float curve = vertex.at.bulge * side;
    if (const Mask grazing = light.density == 0.0f && height < 0.2f && curve > lift && vertex.bsdf.chances.z == 0.0f;
        some(grazing)) {
        above = above || (grazing && dot(light.direction, vertex.at.point.normal) * side > 0.0f);
        lift += select(grazing, curve * saturate(2.0f - 10.0f * height), Float(0.0f));
    }

    const Scatter scatter = evaluate_bsdf(vertex.bsdf, light.direction, above);
    const Float weight = select(light.density > 0.0f, power_heuristic(light.density, scatter.density), Float(1.0f));
    Vec3 brought = vertex.path.throughput * scatter.value * light.value * weight;
    const Mask near = light.distance < far_away;
    if (const Vec3 absorption = absorption_toward(vertex, !above); some(near && largest(absorption) > 0.0f)) {
        brought = brought * exp(absorption * select(near, -light.distance, Float(0.0f)));
    }
    brought = limited(step, brought, bounces_of(vertex.path) != 0u);

    const Float chance = min(average(brought) / max(vertex.level * worthwhile_shadow, Float(1e-30f)), Float(1.0f));
    const Mask wanted = vertex.scatters && roulette < chance;
    if (!some(wanted)) return;
    const Vec3 offset = surface.face_normal * select(above, lift, -lift);
    const Shadow shadow{.origin = vertex.at.point.position + offset,
                        .slot = vertex.path.slot,
                        .direction = select(near, light.direction * light.distance - offset, light.direction),
                        .reach = select(near, Float(1.0f), Float(far_away)),
                        .light = brought / chance,
                        .dimension = dimension};
    append(step.wave.shadows.data(), step.shadow_count, shadow, wanted);
}

// Each kind of light gets its own sample. Roulette then drops those that matter little.
inline void sample_lights(Step& step, const Vertex& vertex, const Sequence& sequence, Float roulette) {
    const Tables& tables = step.job.tables;
    const uint32_t first = step.first_dimension;
    const Float choice = tables.sun_count > 1 || tables.light_node_count > 0
                             ? random_1d(sequence, first + for_light_choice)
                             : Float(0.0f);
    if (tables.sun_count > 0)
        ask_for_shadow(step, vertex, sample_suns(tables, vertex.light_normal, choice), roulette,
                       first + for_coverage + 1);
    if (tables.environment_cells.y == 0 && tables.light_node_count == 0) return;
    const Vec2 u = random_2d(sequence, first + for_light_point);
    if (tables.environment_cells.y > 0)
        ask_for_shadow(step, vertex, sample_environment(tables, u), roulette, first + for_coverage + 2);
    if (tables.light_node_count > 0) {
        const LightSample light = sample_light_tree(tables, vertex.at.point.position, vertex.light_normal, choice, u);
        ask_for_shadow(step, vertex, light, roulette, first + for_coverage + 3);
    }
}

// Going straight through a window is no bounce, since shadow rays do it too: the path keeps its last vertex for MIS.
inline void continue_paths(Step& step, const Vertex& vertex, const Vec2& u, Float roulette, Mask live) {
    const Path& path = vertex.path;
    const BsdfSample drawn = sample_bsdf(vertex.bsdf, u);
    const Mask passes = drawn.sharp && drawn.transmitted && !vertex.bsdf.volume;
    const Vec3 throughput = path.throughput * drawn.weight;
    const Float chance = min(largest(throughput) * (1 / worthwhile_throughput), Float(1.0f));
    live = live && (vertex.scatters || passes) && roulette < chance;
    if (!some(live)) return;

    const Uint bounced = ((path.state & ~path_straight) + (1u << path_bounce_shift)) |
                         select(drawn.alpha > 0.1f, Uint(path_scattered), Uint(0u));
    const Vec3& position = vertex.at.point.position;
    const Path next{
        .origin =
            position + vertex.surface.face_normal * select(drawn.transmitted, -vertex.at.margin, vertex.at.margin),
        .width = path.width,
        .direction = select(passes, path.direction, drawn.direction),
        .reach = far_away,
        .throughput = throughput / chance,
        .spread = max(path.spread, select(drawn.sharp, Float(0.0f), 0.25f * drawn.alpha)),
        .vertex = select(passes, path.vertex, position),
        .slot = path.slot,
        .normal = select(passes, path.normal, vertex.light_normal),
        .density = select(passes, path.density, select(drawn.sharp, Float(0.0f), drawn.density)),
        .absorption = absorption_toward(vertex, drawn.transmitted),
        .state = select(passes, path.state, bounced) & ~path_direct,
    };
    append(step.next_paths, step.next_count, next, live);
}

// Wider lobes after a rough bounce trade a little blur in caustics for their fireflies.
WIDE void regularise(Surface& surface, const Path& path, const MaterialRecord& material, float min_roughness) {
    const Float least = select(has(path.state, path_scattered), Float(min_roughness), Float(0.0f));
    surface.roughness = select(has(material.flags, material_window), surface.roughness, max(surface.roughness, least));
    surface.coat_roughness = max(surface.coat_roughness, least);
}

inline void shade_hits(Step& step, Path& path, const Hit& hit, Mask live) {
    const TraceJob& job = step.job;
    HitPoint at = locate(job, hit);
    if (some(largest(path.absorption) > 0.0f)) path.throughput *= exp(path.absorption * -hit.distance);
    const Mask metered = Mask(job.matte) && has(path.state, path_direct);
    if (some(has(at.material.flags, material_emissive))) add_emission(step, path, at, live && !metered);

    path.width += path.spread * hit.distance;
    set_round_footprint(at.point, path.width * job.blur);
    Surface surface = read_surface(job.tables, at.material, at.point, -path.direction);
    if (const Mask unlit = live && has(at.material.flags, material_unlit); some(unlit)) {
        set_layer(step, path, unlit && has(path.state, path_direct), Sample::Layer::unlit);
        add_light(step, path, surface.base_colour, unlit);
        if (job.guides)
            add_guides(step, path, surface.base_colour, surface.normal,
                       unlit && has(path.state, path_unguided) && !has(path.state, path_direct));
        live = live && !unlit;
    }
    if (some(metered)) make_matte(surface);
    if (job.min_roughness > 0) regularise(surface, path, at.material, job.min_roughness);
    const Bsdf bsdf = make_bsdf(job.tables, surface, -path.direction);

    // What shows in a mirror or through glass guides the denoiser better than the glass itself.
    if (job.guides) {
        const Mask guiding = has(path.state, path_unguided) && (surface.roughness > 0.05f || bsdf.chances.x > 0.25f);
        add_guides(step, path, total_albedo(bsdf), surface.normal, live && guiding);
        path.state = select(guiding, path.state & ~path_unguided, path.state);
    }

    const Vertex vertex{.path = path,
                        .at = at,
                        .surface = surface,
                        .bsdf = bsdf,
                        .light_normal = select(bsdf.chances.z > 0.0f, Vec3(0.0f), surface.face_normal),
                        .scatters = live && bounces_of(path) < job.bounces + 1,
                        .level = gather<Start>(step.wave.starts.data(), path.slot).level};
    const auto sequence = gather<Sequence>(step.wave.sequences.data(), path.slot);
    const Vec2 roulette = random_2d(sequence, step.first_dimension + for_roulette);
    if (some(vertex.scatters)) sample_lights(step, vertex, sequence, roulette.x);
    continue_paths(step, vertex, random_2d(sequence, step.first_dimension + for_scatter), roulette.y, live);
}

// Dims each shadow ray by the windows that it crossed.
inline void tint_shadows(const TraceJob& job, Wave& wave) {
    for_each_batch(0, wave.crossings.size(), [&](Uint indices, Mask live) {
        const auto crossing = gather<CrossingOf<LaneTypes>>(wave.crossings.data(), indices);
        const Vec3 to_eye = -normalize(gather<Shadow>(wave.shadows.data(), crossing.shadow).direction);
        const HitPoint at = locate(job, crossing.hit);
        const Bsdf bsdf = make_bsdf(job.tables, read_surface(job.tables, at.material, at.point, to_eye), to_eye);
        for_each_value(live, crossing.shadow, window_transmittance(bsdf),
                       [&](uint32_t shadow, vec3 tint) { wave.shadows[shadow].light *= tint; });
    });
}

}  // namespace candela::lanes
