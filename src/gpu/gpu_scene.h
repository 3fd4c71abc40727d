#pragma once

#include <unordered_map>

#include "gpu/gpu_instances.h"
#include "gpu/vulkan/image.h"

namespace candela::gpu {

// A RenderScene in the GPU's memory.
class GpuScene {
public:
    explicit GpuScene(Pipelines& pipelines)
        : device_(pipelines.device()), bindings_(pipelines.bindings()), deformer_(pipelines) {}

    // Uploads what has changed, and gives a frame with the scene's part filled in. The GPU must be idle.
    // `levels` asks for levels of detail, which are then kept.
    FrameRecord update(const RenderScene& scene, bool levels, Staging& staging, const Monitor& monitor);

    // Once a picture has shown what moved.
    void forget_motion() { frame_.moment = 0; }

    [[nodiscard]] DeformPass& deformer() { return deformer_; }

    // The sun that casts shadows, if there is one.
    [[nodiscard]] const std::optional<SunRecord>& sun() const { return sun_; }

private:
    struct Resident {
        std::shared_ptr<const MipChain> source;
        GpuImage texture;
    };

    void update_materials(const MaterialTables& materials, Staging& staging);
    void update_environment(const RenderScene& scene, Staging& staging);
    void update_lights(const RenderScene& scene, Staging& staging);
    void update_probes(const ProbeGrid& probes, Staging& staging);

    const Device& device_;
    const Bindings& bindings_;
    RenderScene::Revisions seen_;
    bool has_levels_ = false;
    FrameRecord frame_{};
    std::optional<PaintedSun> painted_sun_;
    std::optional<SunRecord> sun_;
    GpuInstances instances_{device_};
    DeformPass deformer_;
    std::unordered_map<const MipChain*, Resident> images_;
    Buffer materials_, textures_, ggx_albedo_, suns_, lamps_;
    Buffer environment_, environment_rows_, environment_columns_, probe_light_, probe_distances_;
};

}  // namespace candela::gpu
