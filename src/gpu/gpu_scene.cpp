#include "gpu/gpu_scene.h"

#include "core/profile.h"
#include "shading/albedo_tables.h"

namespace candela::gpu {

FrameRecord GpuScene::update(const RenderScene& scene, bool levels, Staging& staging, const Monitor& monitor) {
    const RenderScene::Revisions& now = scene.revisions();

    if (levels && !std::exchange(has_levels_, true)) seen_.geometry = seen_.still_geometry = 0;
    if (now == seen_) return frame_;

    const Zone zone("upload scene");
    const RenderScene::Revisions before = std::exchange(seen_, {});
    const bool repainted = now.materials != before.materials;
    try {
        if (repainted) update_materials(scene.materials(), staging);
        if (repainted || now.geometry != before.geometry) {
            const bool all = repainted || now.still_geometry != before.still_geometry;
            instances_.update(scene, all, has_levels_, deformer_, staging, monitor, frame_);
        }
        if (now.environment != before.environment) update_environment(scene, staging);
        if (now.environment != before.environment || now.lights != before.lights) update_lights(scene, staging);
        if (now.probes != before.probes) update_probes(scene.probes(), staging);
    } catch (...) {
        // A later update frees what the copies that are under way go to.
        staging.finish();
        throw;
    }
    frame_.probe_origin = scene.space().point(scene.probes().origin);
    frame_.probe_spacing = static_cast<float>(scene.probes().spacing * scene.space().scale);
    staging.finish();
    seen_ = now;
    return frame_;
}

void GpuScene::update_probes(const ProbeGrid& probes, Staging& staging) {
    frame_.probe_counts = probes.counts;
    frame_.probe_brightness = probes.brightness;
    staging.send(frame_.probe_light, probe_light_, probes.light);
    staging.send(frame_.probe_distances, probe_distances_, probes.distances);
}

void GpuScene::update_materials(const MaterialTables& materials, Staging& staging) {
    const Zone zone("upload materials");
    std::unordered_map<const MipChain*, Resident> old = std::exchange(images_, {});
    std::vector<VkImageView> views;
    for (const std::shared_ptr<const MipChain>& image : materials.images) {
        if (!images_.insert(old.extract(image.get())).inserted)
            images_.emplace(image.get(), Resident{image, GpuImage(device_, staging, *image)});
        views.push_back(images_.at(image.get()).texture.view());
    }
    bindings_.set_textures(views);
    staging.send(frame_.tables.materials, materials_, materials.materials);
    staging.send(frame_.tables.textures, textures_, materials.textures);
    staging.send(frame_.tables.ggx_albedo, ggx_albedo_, ggx_albedo_table());
}

void GpuScene::update_environment(const RenderScene& scene, Staging& staging) {
    const Environment& environment = scene.environment();
    painted_sun_ = scene.has_sky() ? std::nullopt : find_sun(environment.radiance);
    environment.bind(frame_.tables);
    staging.send(frame_.tables.environment, environment_, environment.radiance.pixels());
    staging.send(frame_.tables.environment_rows, environment_rows_, environment.rows);
    staging.send(frame_.tables.environment_columns, environment_columns_, environment.columns);
}

// A sun in the environment is taken out of it and drawn as a light, so that it can cast shadows.
void GpuScene::update_lights(const RenderScene& scene, Staging& staging) {
    std::vector<SunRecord> suns = scene.suns();
    frame_.environment_ceiling = painted_sun_ ? painted_sun_->ceiling : 1e30f;
    if (painted_sun_) {
        const bool brightest =
            suns.empty() || luminance(painted_sun_->sun.illuminance) > luminance(suns[0].illuminance);
        suns.insert(brightest ? suns.begin() : suns.end(), painted_sun_->sun);
    }
    sun_ = suns.empty() ? std::nullopt : std::optional(suns[0]);
    frame_.tables.sun_count = static_cast<uint32_t>(suns.size());
    frame_.tables.lamp_count = static_cast<uint32_t>(scene.lamps().size());
    staging.send(frame_.tables.suns, suns_, suns);
    staging.send(frame_.tables.lamps, lamps_, scene.lamps());
}

}  // namespace candela::gpu
