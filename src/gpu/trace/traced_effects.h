#pragma once

#include "gpu/records.h"
#include "gpu/vulkan/recorder.h"

namespace candela::gpu {

// Hybrid mode's rays. Those for occlusion and reflections stand in for the searches of the screen, and are smoothed by
// the same passes.
class TracedEffects {
public:
    explicit TracedEffects(Pipelines& pipelines)
        : occlude(pipelines.add({"occlusion.rgen"})),
          shade(pipelines.add({"shade.comp", 2})),
          reflect(pipelines.add({"reflect.rgen"})),
          device_(pipelines.device()),
          cast_(pipelines.add({"soft_shadows.rgen"})),
          smooth_(pipelines.add({"smooth_shadows.comp"})) {}

    void prepare(FrameRecord& frame) {
        rays_.provide(device_, frame.shadow_rays, area(frame.size));
        shadows_.provide(device_, frame.traced_shadows, area(frame.size));
    }

    void find_shadows(Recorder& recorder, const FrameRecord& frame) const {
        if (!has_traced_shadows(frame.shadow_size, frame.tables)) return;
        recorder.pass("traced shadows");
        recorder.cover(cast_, frame.size);
        recorder.cover(smooth_, frame.size);
    }

    const Pipeline& occlude;
    const Pipeline& shade;
    const Pipeline& reflect;

private:
    const Device& device_;
    const Pipeline& cast_;
    const Pipeline& smooth_;
    Buffer rays_, shadows_;
};

}  // namespace candela::gpu
