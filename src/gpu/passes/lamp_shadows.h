#pragma once

#include <vector>

#include "gpu/passes/shadows.h"

namespace candela::gpu {

// A cube of shadow maps around each of the brightest lamps. One is drawn again when its lamp moves or the scene
// changes.
class LampShadows {
public:
    explicit LampShadows(const Device& device) : device_(device) {}

    void prepare(FrameRecord& frame, const RenderScene& scene, uint32_t most, uint32_t size);

    [[nodiscard]] bool is_stale(uint32_t lamp) const { return wanted_[lamp] != drawn_[lamp]; }
    [[nodiscard]] FrameRecord aim(FrameRecord frame, const RenderScene& scene, uint32_t lamp) const;
    void draw(Recorder& recorder, const FrameRecord& from_lamp, uint32_t lamp) const;

    // Once a lamp's cube has been drawn whole.
    void keep(uint32_t lamp) { drawn_[lamp] = wanted_[lamp]; }

private:
    const Device& device_;
    Buffer maps_;
    std::vector<ShadowContent> wanted_;
    std::vector<ShadowContent> drawn_;
};

}  // namespace candela::gpu
