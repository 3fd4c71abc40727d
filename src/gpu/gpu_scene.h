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
    // The `forms` of meshes that it asks for are then kept.
    FrameRecord update(const RenderScene& scene, uint32_t forms, Staging& staging, const Monitor& monitor);

    // Once a picture has shown what moved.
    void forget_motion() { frame_.moment = 0; }

    // Points a job at the scene. Its suns are only the scene's own, since it samples the environment.
    void bind(Tracing& job) const;

    [[nodiscard]] const GpuInstances& instances() const { return instances_; }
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
    uint32_t forms_ = 0;
    FrameRecord frame_{};
    const SunRecord* own_suns_ = nullptr;
    std::optional<SunRecord> sun_;
    GpuInstances instances_{device_};
    DeformPass deformer_;
    std::unordered_map<const MipChain*, Resident> images_;
    std::map<const void*, Buffer> material_tables_;  // By the member that points at each.
    Buffer suns_, own_sun_records_, lamps_, backdrop_;
    Buffer environment_, environment_rows_, environment_columns_, probe_light_, probe_distances_;
};

}  // namespace candela::gpu
