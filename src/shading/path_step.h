// One step of a path: the light that it finds, the shadow rays that it asks for, and where it goes next. A tracer reads
// this after it has defined a Step, which has a `first_dimension`, and these ways to hand it the chosen lanes' results:
//
//   add_radiance(step, slot, light, chosen)        set_layer(step, slot, layer, chosen)
//   add_shadow(step, kind, shadow, chosen)         set_guides(step, slot, albedo, normal, chosen)
//   add_path(step, path, chosen)                   set_lesson(step, slot, bin, chosen)

#include "shading/guiding.h"
#include "shading/path_light.h"
#include "shading/path_miss.h"

// A shadow ray that could bring less than this share of its pixel's light plays roulette for its cost.
CONSTANT float worthwhile_shadow = 0.5f;
// A path plays roulette once it carries less than this, and half as much again for each bounce so far.
CONSTANT float worthwhile_throughput = 0.08f;

// A point that a path scatters from.
struct PathVertex {
    Bsdf bsdf;
    Vec3 position;
    Vec3 smooth_normal;  // This and the next are for the side that is seen.
    Float curve;
    Float margin;
    Vec3 light_normal;  // Zero where light from behind counts too.
    Media beyond;
    Mask scatters;  // Those that are out of bounces may only pass through a window.
    Float level;    // About how bright the pixel is, or 0 if that is not known yet.
};

// Emission is read unfiltered, as the light tree's samples read it.
SHADING void add_emission(InOut(Step) step, In(Tracing) job, In(PathRecord) path, In(HitPoint) at, Mask live) {
    Vec3 light = emitted(at.material, xyz(read_slot(job.tables, at.material, slot_emission, at.point)),
                         -dot(at.point.face_normal, path.direction));
    Mask aimed_at = live && at.trail != none && path.density > 0.0f && largest(light) > 0.0f;
    if (some(aimed_at)) {
        Float density = light_chance(job.tables, path.vertex, path.normal, at.trail, aimed_at) *
                        triangle_density(at.point.edge1, at.point.edge2, at.point.position - path.vertex);
        light = light * select(aimed_at, power_heuristic(path.density, density), Float(1.0f));
    }
    add_light(step, job, path, light, live);
}

SHADING void ask_for_shadow(InOut(Step) step, In(Tracing) job, In(PathRecord) path, In(PathVertex) vertex, uint kind,
                            In(LightSample) light, Float roulette) {
    Float height = dot(light.direction, vertex.bsdf.face_normal);
    Mask above = height > 0.0f;
    Float lift = vertex.margin;
    Mask grazing = (Mask(kind == kind_sun) || light.density == 0.0f) && height < 0.2f && vertex.curve > lift &&
                   !takes_light_from_behind(vertex.bsdf);
    if (some(grazing)) {
        above = above || (grazing && dot(light.direction, vertex.smooth_normal) > 0.0f);
        lift += select(grazing, terminator_lift(vertex.curve, height), Float(0.0f));
    }

    Scatter scatter = evaluate_bsdf(vertex.bsdf, light.direction, above);
    Float weight = select(light.density > 0.0f, power_heuristic(light.density, scatter.density), Float(1.0f));
    Vec3 brought = path.throughput * scatter.value * light.value * weight;
    Mask near = light.distance < far_away;
    Uint medium = select(near, select(above, path.media.inner, vertex.beyond.inner), Uint(none));
    if (some(medium != none))
        brought = brought * exp(absorption_in(job.tables, medium) * select(near, -light.distance, Float(0.0f)));
    brought = limited(job, brought, bounces_of(path) != 0u);

    Float chance = min(average(brought) / max(vertex.level * worthwhile_shadow, Float(1e-30f)), Float(1.0f));
    Mask wanted = vertex.scatters && roulette < chance;
    if (!some(wanted)) return;
    Vec3 offset = vertex.bsdf.face_normal * select(above, lift, -lift);
    add_shadow(step, kind,
               ShadowRecord(vertex.position + offset, path.slot,
                            select(near, light.direction * light.distance - offset, light.direction),
                            select(near, Float(1.0f), Float(far_away)), brought / chance,
                            Uint(step.first_dimension + for_coverage + 1u + kind)),
               wanted);
}

SHADING LightSample sample_lights(In(Tracing) job, In(PathVertex) vertex, uint kind, Float choice, Vec2 u) {
    if (kind == kind_sun) return sample_suns(job.tables, vertex.light_normal, choice, u);
    if (kind == kind_tree) return sample_light_tree(job.tables, vertex.position, vertex.light_normal, choice, u);
    LightSample light = sample_environment(job.tables, u);
    // Only scattered rays find the ground's shadows.
    light.value = select(ground_distance(job, vertex.position, light.direction) < far_away, Vec3(0.0f), light.value);
    return light;
}

// Going straight through a window is no bounce, since shadow rays do it too: the path keeps its last vertex for MIS.
SHADING void continue_path(InOut(Step) step, In(Tracing) job, In(PathRecord) path, In(PathVertex) vertex, Vec2 u,
                           Float roulette, Mask live) {
    Uint bin = none;
    Vec3 plain_weight = Vec3(0.0f);
    bool guided = job.guide_cells > 0u && step.first_dimension < guided_steps * dimensions_per_step;
    BsdfSample drawn =
        guided ? sample_guided(job, vertex.bsdf, vertex.position, u, bin, plain_weight) : sample_bsdf(vertex.bsdf, u);
    Mask passes = drawn.sharp && drawn.transmitted && !vertex.bsdf.volume;
    Vec3 throughput = path.throughput * drawn.weight;
    // A steered path carries less, and roulette must not undo that.
    Float worth = largest(guided ? path.throughput * max(plain_weight, drawn.weight) : throughput);
    Float chance = min(worth / (worthwhile_throughput * (1.0f + 0.5f * Float(bounces_of(path)))), Float(1.0f));
    live = live && (vertex.scatters || passes) && roulette < chance;
    if (!some(live)) return;

    if (guided && traces(job, tracing_lessons)) set_lesson(step, path.slot, bin, live);

    PathRecord next;
    next.origin = vertex.position + vertex.bsdf.face_normal * select(drawn.transmitted, -vertex.margin, vertex.margin);
    next.width = path.width;
    next.direction = select(passes, path.direction, drawn.direction);
    next.reach = ground_distance(job, next.origin, next.direction);
    next.throughput = throughput / chance;
    next.spread = max(path.spread, select(drawn.sharp, Float(0.0f), 0.25f * drawn.alpha));
    next.vertex = select(passes, path.vertex, vertex.position);
    next.slot = path.slot;
    next.normal = select(passes, path.normal, vertex.light_normal);
    next.density = select(passes, path.density, select(drawn.sharp, Float(0.0f), drawn.density));
    next.media = Media(select(drawn.transmitted, vertex.beyond.inner, path.media.inner),
                       select(drawn.transmitted, vertex.beyond.middle, path.media.middle),
                       select(drawn.transmitted, vertex.beyond.outer, path.media.outer));
    Uint bounced = ((path.state & ~path_straight) + (1u << path_bounce_shift)) |
                   select(drawn.alpha > 0.1f, Uint(path_scattered), Uint(0u));
    next.state = select(passes, path.state, bounced) & ~path_direct;
    add_path(step, next, live);
}

// Wider lobes after a rough bounce trade a little blur in caustics for their fireflies.
SHADING void regularise(InOut(Surface) surface, In(PathRecord) path, In(MaterialRecord) material, float min_roughness) {
    Float least = select(has(path.state, path_scattered), Float(min_roughness), Float(0.0f));
    surface.roughness = select(has(material.flags, material_window), surface.roughness, max(surface.roughness, least));
    surface.coat_roughness = max(surface.coat_roughness, least);
}

// From the first dispersive surface on, a path carries only its own wavelength, which this gives.
SHADING Float take_wavelength(InOut(PathRecord) path, In(Sequence) sequence, Mask dispersive) {
    if (!some(dispersive || has(path.state, path_spectral))) return Float(0.5f);
    Float wavelength = random_1d(sequence, Uint(for_wavelength));
    path.throughput = select(dispersive && !has(path.state, path_spectral),
                             path.throughput * spectrum_colour(wavelength), path.throughput);
    path.state = path.state | select(dispersive, Uint(path_spectral), Uint(0u));
    return wavelength;
}

SHADING void shade_hit(InOut(Step) step, In(Tracing) job, InOut(PathRecord) path, InOut(HitPoint) at, Float distance,
                       In(Sequence) sequence, Float level, Mask live) {
    if (some(path.media.inner != none)) path.throughput *= exp(absorption_in(job.tables, path.media.inner) * -distance);
    Mask direct = has(path.state, path_direct);
    Mask metered = Mask(traces(job, tracing_matte)) && direct;
    if (some(has(at.material.flags, material_emissive))) add_emission(step, job, path, at, live && !metered);

    path.width += path.spread * distance;
    set_round_footprint(at.point, path.width * job.blur);
    Surface surface = read_surface(job.tables, at.material, at.point, -path.direction);
    Mask unlit = live && has(at.material.flags, material_unlit);
    if (some(unlit)) {
        set_layer(step, path.slot, layer_unlit, unlit && direct);
        add_light(step, job, path, surface.base_colour, unlit);
        add_guides(step, job, path, surface.base_colour, surface.normal, unlit && !direct);
        live = live && !unlit;
    }

    PathVertex vertex;
    vertex.beyond = path.media;
    if (some(surface.volume)) {
        Float wavelength = take_wavelength(path, sequence, has(at.material.flags, material_dispersive));
        vertex.beyond = cross_boundary(job.tables, surface, at.material.index, path.media, wavelength);
    }
    if (some(metered)) make_matte(surface);
    if (job.min_roughness > 0.0f) regularise(surface, path, at.material, job.min_roughness);
    vertex.bsdf = make_bsdf(job.tables, surface, -path.direction);

    // What shows in a mirror or through glass guides the denoiser better than the glass itself.
    if (traces(job, tracing_guides)) {
        Mask guiding = surface.roughness > 0.05f || vertex.bsdf.chances.x + vertex.bsdf.finish.chances.y > 0.25f;
        add_guides(step, job, path, total_albedo(vertex.bsdf), surface.normal, live && guiding);
        path.state = select(guiding, path.state & ~path_unguided, path.state);
    }

    Float side = select(surface.front, Float(1.0f), Float(-1.0f));
    vertex.position = at.point.position;
    vertex.smooth_normal = at.point.normal * side;
    vertex.curve = at.bulge * side;
    vertex.margin = at.margin;
    vertex.light_normal = select(takes_light_from_behind(vertex.bsdf), Vec3(0.0f), surface.face_normal);
    vertex.scatters = live && bounces_of(path) < job.bounces + 1u;
    vertex.level = level;

    // Each kind of light gets its own sample. Roulette then drops those that matter little.
    Vec2 roulette = random_2d(sequence, Uint(step.first_dimension + for_roulette));
    if (some(vertex.scatters)) {
        Float choice = 0.0f;
        if (job.tables.sun_count > 1u || has_lights(job.tables, kind_tree))
            choice = random_1d(sequence, Uint(step.first_dimension + for_light_choice));
        Vec2 u = random_2d(sequence, Uint(step.first_dimension + for_light_point));
        for (uint kind = 0u; kind < light_kinds; ++kind) {
            if (has_lights(job.tables, kind))
                ask_for_shadow(step, job, path, vertex, kind, sample_lights(job, vertex, kind, choice, u), roulette.x);
        }
    }
    continue_path(step, job, path, vertex, random_2d(sequence, Uint(step.first_dimension + for_scatter)), roulette.y,
                  live);
}
