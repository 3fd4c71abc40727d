#include "engine/stage.h"

#include <algorithm>

#include "cpu/path/probe_baker.h"
#include "engine/camera.h"
#include "engine/devices.h"
#include "engine/exposure.h"
#include "io/image_file.h"

namespace candela {
namespace {

static_assert(shading::tone_map_neutral == static_cast<uint32_t>(ToneMap::neutral) &&
              shading::tone_map_agx == static_cast<uint32_t>(ToneMap::agx) &&
              shading::tone_map_aces == static_cast<uint32_t>(ToneMap::aces));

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

Stage::Stage(const Settings& settings, Shot::Purpose purpose, uint32_t frames)
    : shot_{.purpose = purpose, .settings = settings} {
    value_or_fail(check_settings(settings));
    renderer_ = make_renderer(settings);
    const uint32_t samples =
        purpose == Shot::Purpose::depth ? 1 : settings.samples.value_or(quality_level(settings).max_samples / 2);
    shot_.expected_samples = static_cast<double>(frames) * samples * settings.resolution.x * settings.resolution.y;
    const bool coloured = settings.background.kind == Background::Kind::colour;
    shot_.display = {.background = coloured ? vec4(settings.background.colour, 1) : vec4(0),
                     .exposure = 1,
                     .tone_map = static_cast<uint32_t>(settings.tonemap)};
}

void Stage::show(Snapshot snapshot) {
    const PlacedCamera camera = choose_camera(snapshot, shot_.settings);
    if (!ready_) {
        using enum EnvironmentChoice::Kind;
        EnvironmentChoice::Kind& kind = shot_.settings.environment.kind;
        const bool has_sun = std::ranges::any_of(snapshot.lights, is_sun);
        if (kind == automatic) kind = has_sun ? sky : studio;
        if (kind == sky && !has_sun) added_sun_ = sun_for_sky(azimuth_of(camera));
    }
    if (added_sun_) snapshot.lights.push_back(*added_sun_);
    scene_.update(snapshot, camera.world_from_view[3]);
    shot_.view = scene_.view_from(camera, shot_.settings.resolution);
    if (!ready_ && shot_.purpose != Shot::Purpose::depth) {
        light(azimuth_of(camera));
        if (shot_.settings.mode == Mode::raster) scene_.set_probes(bake_probes(scene_, shot_));
        expose();
    }
    ready_ = true;
}

FrameReport Stage::draw(const Monitor& monitor) { return renderer_->draw(scene_, shot_, monitor); }

void Stage::light(float azimuth) {
    using enum EnvironmentChoice::Kind;
    const EnvironmentChoice& choice = shot_.settings.environment;
    if (choice.kind == file) {
        scene_.set_environment(value_or_fail(load_radiance(choice.file)));
    } else if (choice.kind == uniform) {
        scene_.set_environment(Image<vec4>(uvec2(1), vec4(choice.radiance, 1)));
    } else {
        scene_.set_environment(choice.kind == sky ? sky_map(scene_.suns().at(0)) : studio_map(azimuth));
    }
}

void Stage::expose() {
    const Settings& settings = shot_.settings;
    const bool studio_alone =
        settings.environment.kind == EnvironmentChoice::Kind::studio && scene_.suns().empty() && scene_.lamps().empty();
    // Radiance is written before exposure. But adaptive sampling and denoising need to know what will look bright.
    const bool matters = shot_.purpose == Shot::Purpose::picture ||
                         (settings.mode == Mode::path && (settings.denoise || !settings.samples));
    if (settings.exposure) {
        exposure_ = *settings.exposure;
    } else if (matters && !studio_alone) {
        exposure_ = meter_exposure(*renderer_, scene_, shot_);
    }
    shot_.display.exposure = std::exp2(exposure_);
}

}  // namespace candela
