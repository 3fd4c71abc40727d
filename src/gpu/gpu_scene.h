#pragma once

#include <unordered_map>

#include "gpu/gpu_meshes.h"
#include "gpu/vulkan/bindings.h"
#include "gpu/vulkan/texture.h"
#include "render/render_scene.h"

namespace candela::gpu {

// A RenderScene in the GPU's memory.
class GpuScene {
public:
    GpuScene(const Device& device, const Bindings& bindings) : device_(device), bindings_(bindings) {}

    // Uploads what has changed. The GPU must be idle.
    void update(const RenderScene& scene, Staging& staging);

    // A frame with the scene's part filled in.
    [[nodiscard]] const FrameRecord& frame() const { return frame_; }

    // The way to the sun that casts shadows, if there is one.
    [[nodiscard]] std::optional<vec3> to_sun() const { return to_sun_; }

private:
    struct Resident {
        std::shared_ptr<const MipChain> source;
        GpuTexture texture;
    };

    template <class Record, class Range>
    void send(Staging& staging, const Record*& address, Buffer& buffer, const Range& values);

    void update_materials(const MaterialTables& materials, Staging& staging);
    void update_instances(const RenderScene& scene, Staging& staging);
    void update_environment(const Environment& environment, Staging& staging);
    void update_lights(const RenderScene& scene, Staging& staging);
    void update_probes(const ProbeGrid& probes, Staging& staging);

    const Device& device_;
    const Bindings& bindings_;
    RenderScene::Revisions seen_;
    FrameRecord frame_{};
    std::optional<PaintedSun> painted_sun_;
    std::optional<vec3> to_sun_;
    GpuMeshes meshes_;
    std::unordered_map<const MipChain*, Resident> images_;
    Buffer materials_, textures_, ggx_albedo_, instances_, cluster_owners_, suns_, lamps_;
    Buffer environment_, environment_rows_, environment_columns_, probe_light_, probe_distances_;
};

}  // namespace candela::gpu
