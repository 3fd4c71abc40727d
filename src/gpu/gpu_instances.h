#pragma once

#include "gpu/passes/deform.h"
#include "render/raster/instances.h"

namespace candela::gpu {

// A scene's meshes and their places, in the GPU's memory. The still ones come first in the list, so a frame in which
// only the moving ones change costs the host only those.
class GpuInstances {
public:
    explicit GpuInstances(const Device& device) : device_(device) {}

    // Sets the frame's instances, clusters and flags. With `all`, the still ones are sent too.
    void update(const RenderScene& scene, bool all, uint32_t forms, DeformPass& deformer, Staging& staging,
                const Monitor& monitor, FrameRecord& frame);

    // One for each of the snapshot's geometries.
    [[nodiscard]] std::span<const InstanceRecord> still() const { return still_.instances; }
    [[nodiscard]] std::span<const InstanceRecord> moving() const { return moving_.instances; }

private:
    struct Part {
        GpuMeshes meshes;
        std::shared_ptr<const Shapes> shapes = std::make_shared<const Shapes>();
        std::vector<InstanceRecord> instances;
        InstanceTally tally;
    };

    void place(Part& part, std::shared_ptr<const Shapes> shapes, const RenderScene& scene, size_t first_cluster) const;
    void send(const Part& part, size_t first_instance, Staging& staging) const;

    const Device& device_;
    Part still_;
    Part moving_;
    uint32_t moment_ = 0;
    Buffer instances_;
    Buffer cluster_owners_;
};

}  // namespace candela::gpu
