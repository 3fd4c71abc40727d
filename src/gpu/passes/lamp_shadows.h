#pragma once

#include <vector>

#include "gpu/passes/shadows.h"

namespace candela::gpu {

// A cube of shadow maps around each of the brightest lamps. One is drawn again when its lamp moves or the scene
// changes.
class LampShadows {
public:
    explicit LampShadows(const Device& device) : device_(device) {}

    // Each stale cube is a submission of its own, since it may fill the lists.
    void update(Recorder& recorder, TrianglePasses& triangles, FrameRecord& frame, const RenderScene& scene,
                FrameReport& report);

private:
    const Device& device_;
    Buffer maps_;
    std::vector<Digest> drawn_;
};

}  // namespace candela::gpu
