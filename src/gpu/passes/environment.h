#pragma once

#include "core/digest.h"
#include "gpu/records.h"
#include "gpu/vulkan/recorder.h"

namespace candela::gpu {

// The environment, blurred for each roughness and projected onto harmonics whenever it changes. A sky is painted here
// first, so it follows its sun and its clouds.
class EnvironmentPass {
public:
    explicit EnvironmentPass(Pipelines& pipelines);

    void prepare(FrameRecord& frame, const RenderScene& scene, const std::optional<SunRecord>& sun, bool live);
    [[nodiscard]] bool is_due() const { return due_; }
    void update(Recorder& recorder, const FrameRecord& frame);

    // Fills the frame's blurred environment from its sharp one.
    void blur(Recorder& recorder, uint32_t samples) const;

    // It changes when the light from all around does.
    [[nodiscard]] const Digest& content() const { return content_; }
    void forget() { content_ = {}; }

private:
    const Pipeline& paint_sky_;
    const Pipeline& blur_;
    const Pipeline& project_;
    Buffer skies_;
    Buffer levels_;
    Buffer harmonics_;
    Digest content_;
    bool due_ = false;
};

}  // namespace candela::gpu
