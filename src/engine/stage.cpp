#include "engine/stage.h"

#include <algorithm>

#include "engine/camera.h"
#include "engine/devices.h"
#include "engine/exposure.h"
#include "engine/probes.h"
#include "render/volumes.h"

namespace candela {
namespace {

static_assert(shading::tone_map_neutral == static_cast<uint32_t>(ToneMap::neutral) &&
              shading::tone_map_agx == static_cast<uint32_t>(ToneMap::agx) &&
              shading::tone_map_aces == static_cast<uint32_t>(ToneMap::aces));

constexpr float real_sun_degrees = 0.53f;
// Of a 35 mm camera's picture, in metres.
constexpr double half_sensor_height = 0.012;

bool is_sun(const PlacedLight& placed) {
    return placed.light.kind == Light::Kind::sun && shading::largest(placed.light.colour) * placed.light.intensity > 0;
}

// Behind the camera's left shoulder, and about as bright as glTF's emissive colours.
PlacedLight sun_for_sky(float azimuth) {
    const double around = azimuth - 0.9;
    return {.light = {.kind = Light::Kind::sun, .colour = {1, 0.96f, 0.9f}, .intensity = 3.5f},
            .direction = -glm::normalize(dvec3(std::sin(around), 0.95, std::cos(around)))};
}

// From the camera's right, which stays level even where it looks straight down.
float azimuth_of(const PlacedCamera& camera) {
    return static_cast<float>(std::atan2(-camera.world_from_view[0].z, camera.world_from_view[0].x));
}

}  // namespace

Stage::Stage(const Settings& settings, Shot::Purpose purpose, uint32_t frames, std::shared_ptr<Renderer> renderer,
             std::shared_ptr<Environments> environments)
    : environments_(std::move(environments)), shot_{.purpose = purpose, .live = frames > 1}, frames_(frames) {
    value_or_fail(check_settings(settings));
    change(settings, renderer ? std::move(renderer) : make_renderer(settings));
}

void Stage::change(const Settings& settings, std::shared_ptr<Renderer> renderer) {
    const Settings old = std::exchange(shot_.settings, settings);
    if (renderer) renderer_ = std::move(renderer);
    // The quality that suits a CPU goes by this.
    if (renderer_->is_cpu()) shot_.settings.device = {DeviceChoice::Kind::cpu};
    const bool relit =
        settings.environment != old.environment ||
        (settings.clouds.any() != old.clouds.any() && settings.environment.kind == EnvironmentChoice::Kind::automatic);
    if (relit) decided_ = {.fixed_camera = decided_.fixed_camera};
    if (settings.lighting != old.lighting) decided_.lit = false;
    if (settings.lighting.rotation != old.lighting.rotation || settings.lighting.strength != old.lighting.strength)
        decided_.probed = false;
    if (settings.camera != old.camera) decided_.fixed_camera.reset();
    if (quality_level(shot_.settings).raster.probes != quality_level(old).raster.probes ||
        settings.bounces != old.bounces || settings.probe_file != old.probe_file)
        decided_.probed = false;

    const uint32_t samples = !shot_.is_lit() ? 1 : settings.samples.value_or(quality_level(settings).max_samples / 2);
    shot_.expected_samples = static_cast<double>(frames_) * samples * settings.resolution.x * settings.resolution.y;
}

void Stage::hold_light(std::shared_ptr<const ProbeGrid> probes, bool edited) {
    if (held_ != probes) decided_.probed = false;
    held_ = std::move(probes);
    edited_ = edited;
    shot_.bakes_once = held_ && !edited;
}

// A camera of the scene's goes where it is animated to. Any other stays where it was first put.
PlacedCamera Stage::film(const Snapshot& snapshot) {
    if (decided_.fixed_camera) return *decided_.fixed_camera;
    const PlacedCamera camera = choose_camera(snapshot, shot_.settings);
    if (!uses_scene_camera(snapshot, shot_.settings)) decided_.fixed_camera = camera;
    return camera;
}

PlacedCamera Stage::show(Snapshot snapshot, double time, const std::optional<PlacedCamera>& camera,
                         const Monitor& monitor) {
    PlacedCamera filmed = camera ? *camera : film(snapshot);
    choose_light(snapshot,
                 azimuth_of(edited_ && !decided_.environment ? choose_camera(snapshot, shot_.settings) : filmed));
    snapshot.materials = textures_.fit(snapshot.materials, renderer_->texture_room(shot_.settings), warnings_);
    scene_.update(snapshot, filmed.world_from_view[3]);
    shot_.view = scene_.view_from(filmed, shot_.settings.resolution);
    shot_.time = time;
    if (!shot_.is_lit()) return filmed;
    light();
    if (shot_.settings.mode == Mode::path) {
        place_ground();
        focus(filmed, !camera, monitor);
    } else {
        probe(filmed, monitor);
    }
    expose(filmed.world_from_view[3], monitor);
    return filmed;
}

FrameReport Stage::draw(const Monitor& monitor) { return renderer_->draw(scene_, shot_, monitor); }

double Stage::depth_at(vec2 place, const Monitor& monitor) {
    Shot shot = shot_;
    shot.purpose = Shot::Purpose::depth;
    shot.settings.resolution = uvec2(1);
    const shading::CameraRay ray = shading::camera_ray(shot_.view, vec2(1 + place.x, 1 - place.y), vec2(2));
    const shading::Basis basis = shading::basis_around(-ray.direction);
    shot.view.position = ray.origin;
    shot.view.right = basis.x;
    shot.view.up = basis.y;
    shot.view.forward = ray.direction;
    shot.view.half_size = vec2(shot_.view.half_size.y / static_cast<float>(shot_.settings.resolution.y));
    renderer_->draw(scene_, shot, shot.settings.mode == Mode::path ? Monitor{} : monitor);
    const Film film = renderer_->take_film();
    return film.depth[0, 0] / ray.length_per_depth;
}

void Stage::choose_light(Snapshot& snapshot, float azimuth) {
    using enum EnvironmentChoice::Kind;
    if (!decided_.environment) {
        const bool has_sun = std::ranges::any_of(snapshot.lights, is_sun);
        const EnvironmentChoice::Kind kind = shot_.settings.environment.kind;
        decided_.environment = kind != automatic ? kind : has_sun || shot_.settings.clouds.any() ? sky : studio;
        decided_.adds_sun = decided_.environment == sky && !has_sun;
        decided_.azimuth = azimuth;
    }
    const Lighting& lighting = shot_.settings.lighting;
    if (decided_.adds_sun) snapshot.lights.push_back(sun_for_sky(decided_.azimuth + glm::radians(lighting.rotation)));
    const float degrees = lighting.sun_size.value_or(decided_.environment == sky ? real_sun_degrees : 0);
    for (PlacedLight& placed : snapshot.lights) {
        if (is_sun(placed) && (lighting.sun_size || placed.light.sun_size == 0))
            placed.light.sun_size = glm::radians(degrees);
    }
}

void Stage::light() {
    using enum EnvironmentChoice::Kind;
    const Settings& settings = shot_.settings;
    const Lighting& lighting = settings.lighting;
    if (decided_.environment == sky && (settings.mode == Mode::path || renderer_->is_cpu())) {
        const shading::CloudRecord clouds =
            cloud_record(settings.clouds, scene_.space().world_point(shot_.view.position), shot_.time,
                         quality_level(settings).raster.cloud_steps);
        scene_.paint_sky(lighting.strength, shot_.live ? in_strides(clouds) : clouds);
    } else if (decided_.environment == sky) {
        if (!decided_.lit || !decided_.probed) scene_.paint_sky(lighting.strength);
    } else if (!decided_.lit) {
        scene_.set_environment(environments_->get(settings.environment, decided_.azimuth, lighting));
    }
    decided_.lit = true;
}

// It lies a hair under the model, so that a floor of the model's own hides it.
void Stage::place_ground() {
    const Ground& ground = shot_.settings.ground;
    shot_.ground.reset();
    if (!ground.shadows) return;
    if (!ground.height && !decided_.ground) decided_.ground = lowest_point(scene_.shapes());
    shot_.ground = scene_.space().point({0, ground.height.value_or(decided_.ground.value_or(0)), 0}).y - 1e-5f;
}

void Stage::focus(const PlacedCamera& camera, bool placed_by_settings, const Monitor& monitor) {
    const CameraSettings& wanted = shot_.settings.camera;
    shot_.lens_radius = 0;
    if (!wanted.f_stop) return;
    const dmat4& pose = camera.world_from_view;
    const auto depth_of = [&](const dvec3& point) { return glm::dot(dvec3(pose[3]) - point, dvec3(pose[2])); };
    double depth = wanted.focus.value_or(wanted.target && placed_by_settings ? depth_of(*wanted.target) : 0);
    if (depth <= 0) {
        const Digest view = Digest().add(pose, scene_.revisions().geometry);
        if (std::exchange(decided_.focused_on, view) != view) decided_.focus = depth_at(vec2(0), monitor);
        const WorldBounds bounds = scene_.snapshot().bounds();
        depth = decided_.focus > 0 ? decided_.focus : std::max(depth_of(bounds.centre()), bounds.radius());
    }
    if (depth <= 0) return;
    const double focal_length = half_sensor_height / std::tan(camera.camera.vertical_fov / 2);
    shot_.lens_radius = static_cast<float>(focal_length / (2 * *wanted.f_stop) * scene_.space().scale);
    shot_.focus = static_cast<float>(depth * scene_.space().scale);
}

// A mesh that moves would leave its shade behind in the probes. So the first time that one does, they are baked again
// with only the still ones.
void Stage::probe(const PlacedCamera& camera, const Monitor& monitor) {
    const std::shared_ptr<const Shapes>& moving = scene_.snapshot().moving;
    if (held_) {
        if (!std::exchange(decided_.probed, true)) scene_.set_probes(*held_);
        return;
    }
    if (!decided_.probed) {
        scene_.set_probes(find_probes(scene_, shot_, monitor));
        decided_.probed = true;
        decided_.probed_moving = moving;
    }
    if (!decided_.probed_moving || decided_.probed_moving->geometries == moving->geometries) return;
    Snapshot snapshot = scene_.snapshot();
    snapshot.moving = std::make_shared<const Shapes>();
    RenderScene still;
    still.update(snapshot, camera.world_from_view[3]);
    still.set_environment(std::make_shared<const Environment>(scene_.environment()));
    Shot shot = shot_;
    shot.view = still.view_from(camera, shot.settings.resolution);
    shot.settings.probe_file.clear();
    scene_.set_probes(find_probes(still, shot, monitor));
    decided_.probed_moving.reset();
}

float Stage::exposure() const { return shot_.settings.exposure.value_or(decided_.metered.value_or(0)); }

void Stage::expose(const dvec3& camera, const Monitor& monitor) {
    const Settings& settings = shot_.settings;
    const bool studio_alone =
        decided_.environment == EnvironmentChoice::Kind::studio && scene_.suns().empty() && scene_.lamps().empty();
    // Radiance is written before exposure. But adaptive sampling and denoising need to know what will look bright.
    const bool matters = shot_.purpose == Shot::Purpose::picture ||
                         (settings.mode == Mode::path && (settings.denoise || !settings.samples));
    if (!settings.exposure && !decided_.metered && matters && !studio_alone)
        decided_.metered = meter_exposure(*renderer_, scene_, shot_, monitor);

    const Look look = look_at(camera, scene_.snapshot().post_volumes, settings.look);
    const vec3 balance = glm::exp2(vec3(look.warmth / 2, -look.tint, -look.warmth / 2));
    const bool coloured = settings.background.kind == Background::Kind::colour;
    shot_.display = {.background = coloured ? vec4(settings.background.colour, 1) : vec4(0),
                     .exposure = std::exp2(exposure() + look.exposure),
                     .tone_map = static_cast<uint32_t>(settings.tonemap),
                     .balance = balance == vec3(1) ? balance : balance / shading::luminance(balance),
                     .contrast = look.contrast,
                     .saturation = look.saturation,
                     .bloom = look.bloom};
}

}  // namespace candela
