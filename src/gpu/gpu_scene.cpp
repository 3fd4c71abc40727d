#include "gpu/gpu_scene.h"

#include "core/profile.h"

namespace candela::gpu {

FrameRecord GpuScene::update(const RenderScene& scene, uint32_t forms, Staging& staging, const Monitor& monitor) {
    const RenderScene::Revisions& now = scene.revisions();

    if (has(forms, ~forms_)) seen_.geometry = seen_.still_list = 0;
    forms_ |= forms;
    if (now == seen_) return frame_;

    const Zone zone("upload scene");
    const RenderScene::Revisions before = std::exchange(seen_, {});
    const bool repainted = now.materials != before.materials;
    staging.finishing([&] {
        if (repainted) update_materials(scene.materials(), staging);
        if (repainted || now.geometry != before.geometry) {
            const bool all = repainted || now.still_list != before.still_list;
            instances_.update(scene, all, forms_, deformer_, staging, monitor, frame_);
        }
        if (now.environment != before.environment) update_environment(scene, staging);
        if (now.environment != before.environment || now.lights != before.lights) update_lights(scene, staging);
        if (now.probes != before.probes) update_probes(scene.probes(), staging);
    });
    frame_.probe_origin = scene.space().point(scene.probes().origin);
    frame_.probe_spacing = static_cast<float>(scene.probes().spacing * scene.space().scale);
    seen_ = now;
    return frame_;
}

void GpuScene::bind(Tracing& job) const {
    const uint32_t suns = job.tables.sun_count;
    job.tables = frame_.tables;
    job.tables.suns = own_suns_;
    job.tables.sun_count = suns;
    job.backdrop = frame_.backdrop;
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
    materials.for_each_table(frame_.tables, [&](auto& address, const auto& values) {
        staging.send(address, material_tables_[static_cast<const void*>(&address)], values);
    });
}

void GpuScene::update_environment(const RenderScene& scene, Staging& staging) {
    const Environment& environment = scene.environment();

    environment.bind(frame_.tables);
    staging.send(frame_.tables.environment, environment_, environment.radiance.pixels());
    staging.send(frame_.tables.environment_rows, environment_rows_, environment.rows);
    staging.send(frame_.tables.environment_columns, environment_columns_, environment.columns);
    staging.send(frame_.backdrop, backdrop_, environment.seen.pixels());
    if (environment.seen.empty()) frame_.backdrop = frame_.tables.environment;
    frame_.backdrop_size = environment.backdrop().size();
    frame_.sky_strength = scene.sky_strength();
}

// A sun in the environment is taken out of it and drawn as a light, so that it can cast shadows.
void GpuScene::update_lights(const RenderScene& scene, Staging& staging) {
    const std::vector<SunRecord> suns = scene.drawn_suns();
    frame_.environment_ceiling = scene.environment_ceiling();
    sun_ = suns.empty() ? std::nullopt : std::optional(suns[0]);
    frame_.tables.sun_count = static_cast<uint32_t>(suns.size());
    frame_.tables.lamp_count = static_cast<uint32_t>(scene.lamps().size());
    staging.send(frame_.tables.suns, suns_, suns);
    staging.send(own_suns_, own_sun_records_, scene.suns());
    staging.send(frame_.tables.lamps, lamps_, scene.lamps());
}

}  // namespace candela::gpu
