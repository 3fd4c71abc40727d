#pragma once

#include <map>

#include "gpu/gpu_instances.h"
#include "gpu/vulkan/acceleration.h"

namespace candela::gpu {

// A scene as rays meet it. Still meshes are merged into a few bottom levels. The others have one each, which the top
// level places and which is refitted if they deform.
class Bvh {
public:
    explicit Bvh(const Device& device) : device_(device), builder_(device) {}

    // Builds what has changed. The meshes must have their source triangles, and be deformed already.
    BvhRecord update(const RenderScene& scene, const GpuInstances& instances, Staging& staging, Recorder& recorder,
                     FrameReport& report);

private:
    struct Mesh {
        std::shared_ptr<const Geometry> source;
        Acceleration level;
        uint32_t refits = 0;
    };
    // A deformed mesh is also known by its place in the list.
    using MeshKey = std::pair<const Geometry*, size_t>;

    // The still or the moving shapes.
    struct Part {
        std::map<MeshKey, Mesh> meshes;
        std::list<Acceleration> merged;
        std::vector<VkAccelerationStructureInstanceKHR> placed;
        std::vector<uint32_t> owners;
        uint32_t masks = 0;
    };

    struct Plan;

    void build(Part& part, Plan& plan, Staging& staging, Recorder& recorder, FrameReport& report);
    void build_top(bool all, Staging& staging, Recorder& recorder, FrameReport& report);

    const Device& device_;
    AccelerationBuilder builder_;
    RenderScene::Revisions seen_;
    Digest kinds_;  // Of how each instance stops rays.
    Digest still_meshes_;
    RenderSpace space_;
    bool edited_ = false;
    Part still_;
    Part moving_;
    Acceleration top_;
    Buffer placed_, owners_;
    BvhRecord record_{};
};

}  // namespace candela::gpu
