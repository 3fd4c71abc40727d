#include "render/render_scene.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "core/profile.h"
#include "render/deform.h"

namespace candela {
namespace {

uint64_t next_revision() {
    static std::atomic<uint64_t> last = 0;
    return ++last;
}

// The old space is kept while it is nearly as good, since a new one means that everything is placed again.
RenderSpace choose_space(const RenderSpace& old, bool has_old, const WorldBounds& bounds, const dvec3& camera) {
    const double radius = bounds.radius() > 0 ? bounds.radius() : 1;
    const dvec3 origin = bounds.empty() ? camera : glm::clamp(camera, bounds.low, bounds.high);
    const double old_radius = radius * old.scale;
    if (has_old && old_radius > 0.125 && old_radius < 8 && glm::distance(origin, old.origin) < radius / 2) return old;
    return {origin, std::exp2(-std::ceil(std::log2(radius)))};
}

shading::LampRecord lamp_record(const PlacedLight& placed, const vec3& intensity, const RenderSpace& space) {
    const Light& light = placed.light;
    shading::LampRecord lamp{
        .position = space.point(placed.position),
        .inverse_range = light.range > 0 ? static_cast<float>(1 / (light.range * space.scale)) : 0,
        .direction = vec3(placed.direction),
        .cone_scale = 0,
        .intensity = vec3(glm::min(dvec3(intensity) * space.scale * space.scale, 1e24)),
        .cone_offset = 1,
    };
    if (light.kind == Light::Kind::spot) {
        lamp.cone_scale = 1 / std::max(0.001f, std::cos(light.inner_angle) - std::cos(light.outer_angle));
        lamp.cone_offset = -std::cos(light.outer_angle) * lamp.cone_scale;
    }
    return lamp;
}

}  // namespace

RenderScene::RenderScene() : environment_(std::make_shared<const Environment>(Image<vec4>(uvec2(1)))) {
    revisions_.environment = next_revision();
}

void RenderScene::update(const Snapshot& snapshot, const dvec3& camera_position) {
    const Zone zone("update scene");
    const bool first = revisions_.geometry == 0;
    const Snapshot old = std::exchange(snapshot_, snapshot);
    const WorldBounds bounds = snapshot.bounds();
    const RenderSpace space = choose_space(space_, !first, bounds, camera_position);
    const bool moved = first || space != space_;
    space_ = space;

    const auto differ = [](const auto& a, const auto& b) { return a != b && a->geometries != b->geometries; };
    const bool listed = moved || differ(old.still, snapshot.still) || !std::ranges::includes(snapshot.gone, old.gone);
    if (listed) revisions_.still_list = next_revision();
    const bool rebuilt = listed || old.gone != snapshot.gone;
    if (rebuilt) revisions_.still_geometry = next_revision();
    if (rebuilt || differ(old.moving, snapshot.moving)) {
        bounds_ = {};
        if (!bounds.empty()) bounds_ = {space_.point(bounds.low), space_.point(bounds.high)};
        flattened_ = std::make_unique<Flattened>();
        revisions_.geometry = next_revision();
    }
    if (moved || (old.materials != snapshot.materials && !std::ranges::equal(*old.materials, *snapshot.materials))) {
        materials_ = MaterialTables(*snapshot.materials, space_.scale);
        revisions_.materials = next_revision();
    }
    if (moved || old.lights != snapshot.lights) {
        place_lights();
        revisions_.lights = next_revision();
    }
}

const Shapes& RenderScene::shapes() const {
    std::call_once(flattened_->once, [&] { flattened_->shapes = flatten(snapshot_); });
    return *flattened_->shapes;
}

void RenderScene::place_lights() {
    suns_.clear();
    lamps_.clear();
    for (const PlacedLight& placed : snapshot_.lights) {
        const vec3 intensity = glm::clamp(placed.light.colour * placed.light.intensity, 0.0f, 1e15f);
        if (!is_finite(intensity) || shading::largest(intensity) <= 0) continue;
        if (placed.light.kind == Light::Kind::sun) {
            // A smaller disc would be lost in the rounding of directions.
            const float versine = 2 * shading::square(std::sin(placed.light.sun_size / 4));
            suns_.push_back({-vec3(placed.direction), intensity, versine > 1e-9f ? std::min(versine, 1.0f) : 0});
        } else {
            lamps_.push_back(lamp_record(placed, intensity, space_));
        }
    }
    std::ranges::stable_sort(suns_, std::greater{},
                             [](const auto& sun) { return shading::luminance(sun.illuminance); });
    std::ranges::stable_sort(lamps_, std::greater{},
                             [](const auto& lamp) { return shading::luminance(lamp.intensity); });
}

void RenderScene::set_environment(std::shared_ptr<const Environment> environment) {
    environment_ = std::move(environment);
    searched_ = std::make_unique<Searched>();
    sky_.reset();
    revisions_.environment = next_revision();
}

void RenderScene::paint_sky(float strength, const shading::CloudRecord& clouds) {
    const shading::SunRecord sun = suns_.empty() ? shading::SunRecord{{0, 1, 0}, vec3(0)} : suns_[0];
    const Digest sky = Digest().add(sun, strength, clouds);
    if (sky_ == sky) return;
    set_environment(std::make_shared<const Environment>(sky_map(sun, strength, clouds),
                                                        clouds.steps > 0 ? sky_map(sun, strength) : Image<vec4>()));
    sky_ = sky;
    sky_strength_ = strength;
}

const std::optional<PaintedSun>& RenderScene::painted_sun() const {
    std::call_once(searched_->once, [&] {
        if (!has_sky()) searched_->sun = find_sun(environment_->radiance);
    });
    return searched_->sun;
}

std::vector<shading::SunRecord> RenderScene::drawn_suns() const {
    std::vector<shading::SunRecord> suns = suns_;
    if (const std::optional<PaintedSun>& painted = painted_sun()) {
        const bool brightest =
            suns.empty() || shading::luminance(painted->sun.illuminance) > shading::luminance(suns[0].illuminance);
        suns.insert(brightest ? suns.begin() : suns.end(), painted->sun);
    }
    return suns;
}

float RenderScene::environment_ceiling() const { return painted_sun().value_or(PaintedSun{.ceiling = 1e30f}).ceiling; }

void RenderScene::set_probes(ProbeGrid probes) {
    probes_ = std::move(probes);
    revisions_.probes = next_revision();
}

shading::Tables RenderScene::tables() const {
    shading::Tables tables{};
    materials_.bind(tables);
    environment_->bind(tables);
    tables.suns = suns_.data();
    tables.sun_count = static_cast<uint32_t>(suns_.size());
    tables.lamps = lamps_.data();
    tables.lamp_count = static_cast<uint32_t>(lamps_.size());
    return tables;
}

shading::View RenderScene::view_from(const PlacedCamera& placed, uvec2 size) const {
    const Camera& camera = placed.camera;
    const auto scale = static_cast<float>(space_.scale);
    const float half_height =
        camera.orthographic ? std::abs(camera.half_size.y) * scale : std::tan(camera.vertical_fov / 2);
    return {
        .position = space_.point(placed.world_from_view[3]),
        .right = vec3(placed.world_from_view[0]),
        .up = vec3(placed.world_from_view[1]),
        .forward = -vec3(placed.world_from_view[2]),
        .half_size = vec2(size) * (half_height / static_cast<float>(size.y)),
        .near = camera.near * scale,
        .far = std::min(camera.far * scale, 1e15f),
        .orthographic = camera.orthographic ? 1u : 0u,
    };
}

}  // namespace candela
