#pragma once

#include "gpu/records.h"
#include "gpu/vulkan/recorder.h"

namespace candela::gpu {

// Traces samples in waves. Each bounce is a launch of rays, a dispatch that shades, and a launch for each kind of
// shadow ray. Rays have shaders of their own, so that shading's many registers don't slow them.
class Waves {
public:
    explicit Waves(Pipelines& pipelines);

    // The most blocks that the next wave should have, at `count` samples a pixel. It follows how long waves take, to
    // keep each submission well short of a desktop's watchdog.
    [[nodiscard]] size_t most_blocks(uint32_t count) const;

    // Adds `frame.wave.count` samples to each pixel of the blocks.
    void trace(Recorder& recorder, FrameRecord& frame, std::span<const uint32_t> blocks, FrameReport& report);

private:
    void prepare(FrameRecord& frame, std::span<const uint32_t> blocks, size_t paths);
    void record_step(Recorder& recorder, const FrameRecord& frame, uint32_t place, uint32_t number) const;
    void note_pace(size_t paths, double milliseconds);

    const Device& device_;
    const Pipeline& start_;
    const Pipeline& extend_;
    const Pipeline& sight_;
    const Pipeline& shade_;
    const Pipeline& block_;
    const Pipeline& tint_;
    const Pipeline& gather_;
    size_t most_paths_;
    size_t room_ = 0;
    Buffer host_blocks_, blocks_, queues_, host_queues_, paths_, hits_, shadows_, samples_, guides_;
};

}  // namespace candela::gpu
