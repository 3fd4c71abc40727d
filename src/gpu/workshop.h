#pragma once

#include "gpu/gpu_scene.h"
#include "gpu/passes/picture.h"
#include "gpu/passes/temporal.h"
#include "gpu/trace/bvh.h"

namespace candela::gpu {

// What every mode on one GPU shares.
struct Workshop {
    explicit Workshop(std::shared_ptr<const Device> gpu) : device(std::move(gpu)) {}

    std::shared_ptr<const Device> device;
    Bindings bindings{*device, sizeof(FrameRecord)};
    Pipelines pipelines{*device, bindings};
    GpuScene scene{pipelines};
    Bvh bvh{*device};
    TemporalPass temporal{pipelines};
    PicturePasses picture{pipelines};
    // These are last, since they wait for the GPU as they go.
    Recorder recorder{*device, bindings};
    Staging staging{*device};
};

// A frame that has been drawn, and where its layers lie. Its buffers are null if it has been developed.
struct Drawn {
    uvec2 size{0};
    const FilmBuffers* film = nullptr;
    bool has_unlit = false;
    const Buffer* albedo = nullptr;
    const Buffer* normal = nullptr;
};

}  // namespace candela::gpu
