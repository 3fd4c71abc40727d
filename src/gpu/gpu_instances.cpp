#include "gpu/gpu_instances.h"

#include <glm/gtc/matrix_transform.hpp>

namespace candela::gpu {
namespace {

uint32_t material_flags(const MaterialTables& materials, const PlacedGeometry& placed) {
    const MaterialRecord& material = materials[placed.material];
    const std::optional<float> even = materials.even_coverage(placed.material, *placed.geometry);
    const uint32_t sides =
        (has(material.flags, material_double_sided) ? 0 : instance_single_sided) | (even == 1 ? 0 : instance_filtered);
    if (even == 0) return 0;
    if (material.transmission > 0 || (has(material.flags, material_blended) && even != 1))
        return sides | instance_see_through;
    return sides | instance_solid | (even ? 0 : instance_cut_out);
}

mat4x3 render_from_mesh(const GpuMesh& mesh, const dmat4& render_from_object) {
    return mat4x3(glm::translate(render_from_object, mesh.origin));
}

InstanceRecord place_instance(const GpuMesh& mesh, const dmat4& render_from_object) {
    InstanceRecord instance = mesh.record;
    const dmat3 axes(render_from_object);
    instance.earlier_from_mesh = instance.render_from_mesh = render_from_mesh(mesh, render_from_object);
    instance.earlier_vertices = instance.vertices;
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

// An instance is taken to be the one that had its place in the list before, if that has the same mesh.
void GpuInstances::place(Part& part, std::shared_ptr<const Shapes> shapes, const RenderScene& scene,
                         size_t first_cluster) const {
    const std::shared_ptr<const Shapes> earlier = std::exchange(part.shapes, std::move(shapes));
    part.instances.clear();
    part.end_cluster = first_cluster;
    part.frame_flags = 0;
    for (size_t i = 0; i < part.shapes->geometries.size(); ++i) {
        const PlacedGeometry& placed = part.shapes->geometries[i];
        const GpuMesh& mesh = part.meshes[placed];
        InstanceRecord& instance =
            part.instances.emplace_back(place_instance(mesh, scene.space().render_from(placed.world_from_object)));
        instance.material = placed.material.index();
        instance.flags |= material_flags(scene.materials(), placed);
        instance.first_cluster = static_cast<uint32_t>(part.end_cluster);
        part.end_cluster += instance.cluster_count;
        if (i < earlier->geometries.size() && earlier->geometries[i].geometry == placed.geometry &&
            earlier->geometries[i] != placed) {
            instance.moment = moment_;
            instance.earlier_from_mesh =
                render_from_mesh(mesh, scene.space().render_from(earlier->geometries[i].world_from_object));
        }
        const MaterialRecord& material = scene.materials()[placed.material];
        if (has(instance.flags, instance_see_through)) part.frame_flags |= frame_has_layers;
        if (has(material.flags, material_unlit)) part.frame_flags |= frame_has_unlit;
        if (material.transmission > 0) part.frame_flags |= frame_has_glass;
    }
    if (part.end_cluster >= size_t{1} << cluster_bits) {
        fail("the scene has {} clusters of triangles, and the raster modes' limit is {}; --mode path has none",
             part.end_cluster, 1u << cluster_bits);
    }
}

void GpuInstances::send(const Part& part, size_t first_instance, Staging& staging) const {
    if (part.instances.empty()) return;
    std::vector<uint32_t> owners;
    for (size_t i = 0; i < part.instances.size(); ++i)
        owners.insert(owners.end(), part.instances[i].cluster_count, static_cast<uint32_t>(first_instance + i));
    staging.upload(part.instances, instances_, first_instance * sizeof(InstanceRecord));
    staging.upload(owners, cluster_owners_, part.instances[0].first_cluster * sizeof(uint32_t));
}

void GpuInstances::update(const RenderScene& scene, bool all, uint32_t forms, DeformPass& deformer, Staging& staging,
                          const Monitor& monitor, FrameRecord& frame) {
    const Snapshot& snapshot = scene.snapshot();
    frame.moment = ++moment_;
    if (all) {
        still_.meshes.update(device_, staging, snapshot.still->geometries, forms, monitor);
        place(still_, snapshot.still, scene, 0);
    }
    moving_.meshes.update(device_, staging, snapshot.moving->geometries, forms, monitor);
    place(moving_, snapshot.moving, scene, still_.end_cluster);
    deformer.prepare(snapshot.moving->geometries, moving_.meshes, moving_.instances, staging, frame);

    frame.flags = still_.frame_flags | moving_.frame_flags;
    frame.cluster_count = static_cast<uint32_t>(moving_.end_cluster);
    all |= instances_.provide(device_, frame.instances, still_.instances.size() + moving_.instances.size());
    all |= cluster_owners_.provide(device_, frame.cluster_owners, frame.cluster_count);
    if (all) send(still_, 0, staging);
    send(moving_, still_.instances.size(), staging);
}

}  // namespace candela::gpu
