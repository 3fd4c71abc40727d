#pragma once

#include "gpu/gpu_meshes.h"
#include "gpu/vulkan/recorder.h"

namespace candela::gpu {

// Morphs and skins meshes. The vertices of the time before are kept, for motion vectors.
class DeformPass {
public:
    explicit DeformPass(Pipelines& pipelines);

    // Sends the weights and joints, and points each deformed geometry's instance at where its result will be.
    void prepare(std::span<const PlacedGeometry> geometries, const GpuMeshes& meshes,
                 std::span<InstanceRecord> instances, Staging& staging, FrameRecord& frame);

    [[nodiscard]] bool is_due() const { return due_; }
    void run(Recorder& recorder);

private:
    const Device& device_;
    const Pipeline& move_vertices_;
    const Pipeline& bound_clusters_;
    std::vector<DeformJob> jobs_;
    bool due_ = false;
    Buffer results_, earlier_results_, job_records_, morphs_, joints_;
};

}  // namespace candela::gpu
