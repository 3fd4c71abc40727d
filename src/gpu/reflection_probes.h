#pragma once

#include <map>

#include "core/digest.h"
#include "gpu/passes/environment.h"
#include "gpu/view_passes.h"

namespace candela::gpu {

// A panorama for each of a scene's reflection probes, drawn by the rasteriser and blurred as the environment is. One
// goes stale when it moves or is asked to bake, or when the still meshes, the materials or the light change.
class ReflectionProbes {
public:
    // What a bake is drawn with.
    struct Tools {
        Recorder& recorder;
        Staging& staging;
        ViewPasses& view;
        const EnvironmentPass& environment;
        const std::optional<SunRecord>& sun;
    };

    explicit ReflectionProbes(Pipelines& pipelines)
        : device_(pipelines.device()), gather_(pipelines.add({"gather_face.comp"})) {}

    // Bakes the stale ones or, in a live frame, the one that has waited longest. Then it gives the frame all that have
    // ever been baked.
    void update(const Tools& tools, FrameRecord& frame, const RenderScene& scene, const Shot& shot,
                FrameReport& report);

private:
    struct Baked {
        Buffer texels;
        Panorama panorama{};
        Digest content;
        uint64_t turn = 0;  // Of its last bake, or 0.
    };

    void bake(const Tools& tools, FrameRecord frame, const RenderScene& scene, const vec3& centre, Baked& baked,
              FrameReport& report) const;

    const Device& device_;
    const Pipeline& gather_;
    std::map<uint32_t, Baked> baked_;
    uint64_t turns_ = 0;
    bool has_run_ = false;
    Digest sent_;
    Buffer records_;
};

}  // namespace candela::gpu
