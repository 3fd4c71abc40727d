#include "render/tracing.h"

#include <algorithm>

#include "render/sample_rounds.h"

namespace candela {
namespace {

using namespace shading;

bool has_light_outside(const RenderScene& scene) {
    return !scene.suns().empty() || std::ranges::any_of(scene.environment().radiance.pixels(),
                                                        [](vec3 radiance) { return radiance != vec3(0); });
}

// Calls visit(lux, direction_of) for each sun and each small patch of sky. direction_of(u) gives a direction within it.
template <class Visit>
void for_each_source(const RenderScene& scene, const Visit& visit) {
    for (const SunRecord& sun : scene.suns())
        visit(luminance(sun.illuminance) * std::max(sun.to_sun.y, 0.0f),
              [&](vec2 u) { return sample_sun(sun, u).direction; });
    const Tables tables = scene.tables();
    const uvec2 size = glm::max(tables.environment_size, {128, 64});
    for (uint32_t y = 0; y < size.y / 2; ++y) {
        const vec2 down = on_circle(0.5f * (static_cast<float>(y) + 0.5f) / static_cast<float>(size.y));
        const float share = 2 * pi * pi * down.x * down.y / static_cast<float>(size.x * size.y);
        for (uint32_t x = 0; x < size.x; ++x) {
            const auto place = [&](vec2 u) { return (vec2(x, y) + u) / vec2(size); };
            visit(share * luminance(environment_at(tables, place(vec2(0.5f)))),
                  [&](vec2 u) { return direction_from_map(place(u)); });
        }
    }
}

}  // namespace

Tracing tracing_for(const RenderScene& scene, const Shot& shot) {
    const Settings& settings = shot.settings;
    const SampleBudget budget(shot);
    const bool depth = shot.purpose == Shot::Purpose::depth;
    const bool matte = shot.purpose == Shot::Purpose::meter;
    const bool picture = !depth && !matte;
    const bool biased = !matte && (budget.noise || settings.denoise);
    const auto flag = [](bool set, uint32_t bit) { return set ? bit : 0; };
    const Image<vec4>& backdrop = scene.environment().backdrop();
    return {
        .tables = scene.tables(),
        .backdrop = backdrop.pixels().data(),
        .backdrop_size = backdrop.size(),
        .view = shot.view,
        .size = settings.resolution,
        .seed = settings.seed,
        .first_sample = budget.first,
        .bounces = settings.bounces,
        .flags = flag(!depth && settings.path.filter == PixelFilter::tent, tracing_tent) |
                 flag(settings.background.kind == Background::Kind::environment, tracing_shows_environment) |
                 flag(has_light_outside(scene), tracing_cutaways) | flag(settings.denoise && picture, tracing_guides) |
                 flag(matte, tracing_matte) | flag(depth, tracing_depth) |
                 flag(shot.ground && picture, tracing_ground) | flag(budget.noise.has_value(), tracing_noise),
        .exposure = shot.display.exposure,
        // Each sample filters only its own share of the pixel, so the blur vanishes as samples are added.
        .blur = 1 / std::sqrt(static_cast<float>(budget.noise ? std::min(budget.most, SampleRounds::least_adaptive)
                                                              : budget.of_all_shards)),
        .min_roughness = biased ? regularised_roughness : 0,
        .max_indirect = biased ? 32 / shot.display.exposure : 0,
        .lens_radius = picture ? shot.lens_radius : 0,
        .focus = shot.focus,
        .ground = shot.ground.value_or(0),
    };
}

CloudRecord traced_clouds(const RenderScene& scene, const Shot& shot) {
    if (shot.purpose == Shot::Purpose::depth || shot.purpose == Shot::Purpose::meter) return {};
    return cloud_record(shot.settings.clouds, scene.space().world_point(shot.view.position), shot.time,
                        2 * quality_level(shot.settings).raster.cloud_steps);
}

bool GroundLight::update(const RenderScene& scene, Tracing& job) {
    if (!traces(job, tracing_ground)) return false;
    const Digest content = Digest().add(scene.revisions().environment, scene.revisions().lights);
    const bool changed = std::exchange(content_, content) != content;
    if (changed) {
        double total = 0;
        for_each_source(scene, [&](float lux, const auto& /*direction_of*/) { total += lux; });
        directions_.clear();
        double sum = 0;
        for_each_source(scene, [&](float lux, const auto& direction_of) {
            for (sum += lux; sum * ground_light_count > total * (static_cast<double>(directions_.size()) + 0.5);)
                directions_.push_back(
                    direction_of(random_2d(start_sequence(0, static_cast<uint32_t>(directions_.size()), 0), 0)));
        });
        directions_.resize(ground_light_count, {0, 1, 0});
        lux_ = static_cast<float>(total);
    }
    job.ground_lux = lux_;
    return changed;
}

}  // namespace candela
