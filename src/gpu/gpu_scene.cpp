#include "gpu/gpu_scene.h"

#include <glm/gtc/matrix_transform.hpp>

#include "core/error.h"
#include "core/profile.h"
#include "shading/albedo_tables.h"

namespace candela::gpu {
namespace {

uint32_t material_flags(const MaterialTables& materials, const PlacedGeometry& placed) {
    const MaterialRecord& material = materials[placed.material];
    const std::optional<float> even = materials.even_coverage(placed.material, *placed.geometry);
    const uint32_t sides = has(material.flags, material_double_sided) ? 0 : instance_single_sided;
    if (even == 0) return 0;
    if (material.transmission > 0 || (has(material.flags, material_blended) && even != 1))
        return sides | instance_see_through;
    return sides | instance_solid | (even ? 0 : instance_cut_out);
}

InstanceRecord place_instance(const GpuMesh& mesh, const dmat4& render_from_object) {
    InstanceRecord instance = mesh.record;
    const dmat3 axes(render_from_object);
    instance.render_from_mesh = mat4x3(glm::translate(render_from_object, mesh.origin));
    instance.normal_matrix = normal_matrix(render_from_object);
    instance.winding = glm::determinant(axes) < 0 ? -1 : 1;

    // By Gershgorin, no eigenvalue of the products exceeds their greatest row sum.
    const dmat3 products = glm::transpose(axes) * axes;
    const dvec3 sums = glm::abs(products[0]) + glm::abs(products[1]) + glm::abs(products[2]);
    const double greatest = std::max({sums.x, sums.y, sums.z});
    instance.stretch = static_cast<float>(std::sqrt(greatest));
    if (std::min({products[0].x, products[1].y, products[2].z}) > 0.9995 * greatest)
        instance.flags |= instance_keeps_angles;
    return instance;
}

}  // namespace

template <class Record, class Range>
void GpuScene::send(Staging& staging, const Record*& address, Buffer& buffer, const Range& values) {
    const std::span<const Record> records(values);
    buffer.provide(device_, address, records.size());
    staging.upload(records, buffer);
}

void GpuScene::update(const RenderScene& scene, Staging& staging) {
    const RenderScene::Revisions& now = scene.revisions();
    if (now == seen_) return;
    const Zone zone("upload scene");
    const RenderScene::Revisions before = std::exchange(seen_, {});
    if (now.materials != before.materials) update_materials(scene.materials(), staging);
    if (now.geometry != before.geometry) meshes_.update(device_, staging, scene.geometries());
    if (now.geometry != before.geometry || now.materials != before.materials) update_instances(scene, staging);
    if (now.environment != before.environment) update_environment(scene.environment(), staging);
    if (now.environment != before.environment || now.lights != before.lights) update_lights(scene, staging);
    if (now.probes != before.probes) update_probes(scene.probes(), staging);
    frame_.probe_origin = scene.space().point(scene.probes().origin);
    frame_.probe_spacing = static_cast<float>(scene.probes().spacing * scene.space().scale);
    staging.finish();
    seen_ = now;
}

void GpuScene::update_probes(const ProbeGrid& probes, Staging& staging) {
    frame_.probe_counts = probes.counts;
    frame_.probe_brightness = probes.brightness;
    send(staging, frame_.probe_light, probe_light_, probes.light);
    send(staging, frame_.probe_distances, probe_distances_, probes.distances);
}

void GpuScene::update_materials(const MaterialTables& materials, Staging& staging) {
    const Zone zone("upload materials");
    std::unordered_map<const MipChain*, Resident> old = std::exchange(images_, {});
    std::vector<VkImageView> views;
    for (const std::shared_ptr<const MipChain>& image : materials.images) {
        if (!images_.insert(old.extract(image.get())).inserted)
            images_.emplace(image.get(), Resident{image, GpuTexture(device_, staging, *image)});
        views.push_back(images_.at(image.get()).texture.view());
    }
    bindings_.set_textures(views);
    send(staging, frame_.tables.materials, materials_, materials.materials);
    send(staging, frame_.tables.textures, textures_, materials.textures);
    send(staging, frame_.tables.ggx_albedo, ggx_albedo_, ggx_albedo_table());
}

void GpuScene::update_instances(const RenderScene& scene, Staging& staging) {
    std::vector<InstanceRecord> instances;
    instances.reserve(scene.geometries().size());
    size_t clusters = 0;
    frame_.flags = 0;
    for (const PlacedGeometry& placed : scene.geometries()) {
        InstanceRecord& instance = instances.emplace_back(
            place_instance(meshes_[placed], scene.space().render_from(placed.world_from_object)));
        instance.material = placed.material.index();
        instance.flags |= material_flags(scene.materials(), placed);
        instance.first_cluster = static_cast<uint32_t>(clusters);
        clusters += divide_up(instance.triangle_count, cluster_triangles);
        if (has(instance.flags, instance_see_through)) frame_.flags |= frame_has_layers;
        if (scene.materials()[placed.material].transmission > 0) frame_.flags |= frame_has_refraction;
    }
    if (clusters >= size_t{1} << cluster_bits) {
        fail("the scene has {} clusters of triangles, and raster mode's limit is {}; --mode path has none", clusters,
             1u << cluster_bits);
    }

    std::vector<uint32_t> owners;
    owners.reserve(clusters);
    for (uint32_t i = 0; i < instances.size(); ++i)
        owners.insert(owners.end(), divide_up(instances[i].triangle_count, cluster_triangles), i);
    frame_.cluster_count = static_cast<uint32_t>(clusters);
    send(staging, frame_.instances, instances_, instances);
    send(staging, frame_.cluster_owners, cluster_owners_, owners);
}

void GpuScene::update_environment(const Environment& environment, Staging& staging) {
    painted_sun_ = find_sun(environment.radiance);
    environment.bind(frame_.tables);
    send(staging, frame_.tables.environment, environment_, environment.radiance.pixels());
    send(staging, frame_.tables.environment_rows, environment_rows_, environment.rows);
    send(staging, frame_.tables.environment_columns, environment_columns_, environment.columns);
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
    to_sun_ = suns.empty() ? std::nullopt : std::optional(suns[0].to_sun);
    frame_.tables.sun_count = static_cast<uint32_t>(suns.size());
    frame_.tables.lamp_count = static_cast<uint32_t>(scene.lamps().size());
    send(staging, frame_.tables.suns, suns_, suns);
    send(staging, frame_.tables.lamps, lamps_, scene.lamps());
}

}  // namespace candela::gpu
