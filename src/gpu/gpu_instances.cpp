#include "gpu/gpu_instances.h"

namespace candela::gpu {

// An instance is taken to be the one that had its place in the list before, if that has the same mesh.
void GpuInstances::place(Part& part, std::shared_ptr<const Shapes> shapes, const RenderScene& scene,
                         size_t first_cluster) const {
    const std::shared_ptr<const Shapes> earlier = std::exchange(part.shapes, std::move(shapes));
    part.instances.clear();
    part.tally = {first_cluster};
    for (size_t i = 0; i < part.shapes->geometries.size(); ++i) {
        const PlacedGeometry& placed = part.shapes->geometries[i];
        const GpuMesh& mesh = part.meshes[placed];
        InstanceRecord& instance =
            part.instances.emplace_back(place_instance(mesh.record, mesh.origin, placed, scene, part.tally));
        if (i < earlier->geometries.size() && earlier->geometries[i].geometry == placed.geometry &&
            earlier->geometries[i] != placed) {
            instance.moment = moment_;
            instance.earlier_from_mesh = render_from_mesh(mesh.origin, earlier->geometries[i], scene.space());
        }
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
    place(moving_, snapshot.moving, scene, still_.tally.end_cluster);
    deformer.prepare(snapshot.moving->geometries, moving_.meshes, moving_.instances, staging, frame);

    frame.flags = still_.tally.frame_flags | moving_.tally.frame_flags;
    frame.cluster_count = static_cast<uint32_t>(moving_.tally.end_cluster);
    all |= instances_.provide(device_, frame.instances, still_.instances.size() + moving_.instances.size());
    all |= cluster_owners_.provide(device_, frame.cluster_owners, frame.cluster_count);
    for (const uint32_t place : snapshot.gone) {
        InstanceRecord& instance = still_.instances[place];
        if (std::exchange(instance.flags, 0) != 0 && !all)
            staging.upload(std::span(&instance, 1), instances_, place * sizeof(InstanceRecord));
    }
    if (all) send(still_, 0, staging);
    send(moving_, still_.instances.size(), staging);
}

}  // namespace candela::gpu
