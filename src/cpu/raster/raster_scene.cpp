#include "cpu/raster/raster_scene.h"

#include <unordered_set>

#include "core/parallel.h"
#include "core/profile.h"
#include "render/tally.h"

namespace candela {

using namespace shading;

void RasterScene::update_meshes(Meshes& meshes, Meshes& spare, std::span<const PlacedGeometry> geometries,
                                const std::function<bool(const Geometry*)>& wants_levels, const Monitor& monitor) {
    spare.merge(std::exchange(meshes, {}));
    Meshes fresh;
    std::vector<Mesh*> to_make;
    size_t triangles = 0;
    for (const PlacedGeometry& placed : geometries) {
        const Geometry* key = placed.geometry.get();
        if (fresh.contains(key)) continue;
        fresh.insert(spare.extract(key));
        const bool levels = wants_levels(key);
        Mesh& mesh = fresh[key];
        if (mesh.source && (mesh.has_levels || !levels)) continue;
        mesh = {.source = placed.geometry, .has_levels = levels};
        to_make.push_back(&mesh);
        triangles += key->triangles.size();
    }
    Tally tally(monitor, "meshes", triangles);
    parallel_for(to_make.size(), [&](size_t i) {
        Mesh& mesh = *to_make[i];
        mesh.ready = {*mesh.source, mesh.has_levels ? Clustering::levels : Clustering::plain, false};
        tally.add(mesh.source->triangles.size());
    });
    meshes = std::move(fresh);
}

void RasterScene::place(const Meshes& meshes, std::span<const PlacedGeometry> geometries, const RenderScene& scene,
                        size_t first) {
    instances_.resize(first);
    spheres_.resize(first);
    parts_.resize(first);
    placements_.resize(first + 1);
    cluster_owners_.resize(tally_.end_cluster);
    for (const PlacedGeometry& placed : geometries) {
        const RasterMesh& mesh = meshes.at(placed.geometry.get()).ready;
        const auto number = static_cast<uint32_t>(instances_.size());
        const InstanceRecord& instance =
            instances_.emplace_back(place_instance(mesh.record(), mesh.origin, placed, scene, tally_));
        cluster_owners_.resize(tally_.end_cluster, number);
        const mat4x3& matrix = instance.render_from_mesh;
        const Bounds& bounds = placed.geometry->bounds;
        spheres_.emplace_back(matrix * vec4(dvec3(bounds.centre()) - mesh.origin, 1),
                              bounds.radius() * instance.stretch);
        parts_.push_back({.vertices = instance.vertices,
                          .extras = instance.extras,
                          .triangles = instance.triangles,
                          .material = instance.material,
                          .placement = number + 1,
                          .winding = instance.winding});
        const mat3& normals = instance.normal_matrix;
        placements_.push_back({matrix[0], matrix[1], matrix[2], matrix[3], normals[0], normals[1], normals[2]});
    }
}

RasterJob RasterScene::prepare(const RenderScene& scene, bool levels, const Monitor& monitor) {
    const RenderScene::Revisions& now = scene.revisions();
    const RenderScene::Revisions before = std::exchange(seen_, {});
    const bool all =
        now.still_geometry != before.still_geometry || now.materials != before.materials || (levels && !has_levels_);
    if (all || now.geometry != before.geometry) {
        const Zone zone("cluster meshes");
        const size_t still_count = scene.snapshot().still->geometries.size() - scene.snapshot().gone.size();
        const std::span geometries(scene.geometries());
        Meshes spare;
        if (all) {
            update_meshes(
                still_, spare, geometries.first(still_count), [&](const Geometry* /*any*/) { return levels; }, monitor);
            has_levels_ = levels;
            tally_ = {};
            place(still_, geometries.first(still_count), scene, 0);
            still_tally_ = tally_;
        }
        // A deformed mesh is a new one in each frame.
        std::unordered_set<const Geometry*> rigid;
        for (const PlacedGeometry& placed : scene.snapshot().moving->geometries) rigid.insert(placed.geometry.get());
        update_meshes(moving_, spare, geometries.subspan(still_count),
                      [&](const Geometry* key) { return levels && rigid.contains(key); }, {});
        tally_ = still_tally_;
        place(moving_, geometries.subspan(still_count), scene, still_count);
    }
    if (now.lights != before.lights || now.environment != before.environment) suns_ = scene.drawn_suns();
    seen_ = now;

    const ProbeGrid& probes = scene.probes();
    const Image<vec4>& backdrop = scene.environment().backdrop();
    RasterJob job{.frame = {.tables = scene.tables(),
                            .instances = instances_.data(),
                            .cluster_owners = cluster_owners_.data(),
                            .probe_light = probes.light.data(),
                            .probe_distances = probes.distances.data(),
                            .backdrop = backdrop.pixels().data(),
                            .backdrop_size = backdrop.size(),
                            .probe_origin = scene.space().point(probes.origin),
                            .probe_spacing = static_cast<float>(probes.spacing * scene.space().scale),
                            .probe_counts = probes.counts,
                            .probe_brightness = probes.brightness,
                            .cluster_count = static_cast<uint32_t>(tally_.end_cluster),
                            .flags = tally_.frame_flags,
                            .environment_ceiling = scene.environment_ceiling()},
                  .parts = parts_.data(),
                  .placements = placements_.data()};
    // A sun in the environment is taken out of it and drawn as a light, so that it can cast shadows.
    job.frame.tables.suns = suns_.data();
    job.frame.tables.sun_count = static_cast<uint32_t>(suns_.size());
    return job;
}

}  // namespace candela
