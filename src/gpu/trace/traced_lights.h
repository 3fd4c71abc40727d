#pragma once

#include "gpu/gpu_instances.h"
#include "render/tracing.h"

namespace candela::gpu {

// The light tree and the ground's lights, in the GPU's memory.
class TracedLights {
public:
    // Builds what has changed, and points the frame's job and wave at it.
    void update(const RenderScene& scene, const GpuInstances& instances, Staging& staging, FrameRecord& frame);

private:
    struct Glowing {
        std::vector<PlacedGeometry> geometries;
        std::vector<size_t> instances;

        void add(const Shapes& shapes, const RenderScene& scene, size_t first_instance);
    };

    void send_tree(const RenderScene& scene, const Glowing& glowing, const GpuInstances& instances, Staging& staging);

    Digest still_content_;
    Glowing still_;
    Digest content_;
    std::vector<PlacedGeometry> moving_;
    Tables tables_{};
    WaveRecord wave_{};
    GroundLight ground_;
    Buffer nodes_, emitters_, first_trails_, trails_, ground_lights_;
};

}  // namespace candela::gpu
