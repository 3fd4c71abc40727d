#pragma once

#include <vector>

#include "gpu/records.h"
#include "gpu/vulkan/recorder.h"

namespace candela::gpu {

// A cube of shadow maps around each of the brightest lamps. One is drawn again when its lamp moves or the scene
// changes.
class LampShadows {
public:
    explicit LampShadows(const Device& device) : device_(device) {}

    void prepare(FrameRecord& frame, const RenderScene& scene, uint32_t most, uint32_t size);

    // The lamps to draw before the frame.
    [[nodiscard]] const std::vector<uint32_t>& stale() const { return stale_; }
    [[nodiscard]] FrameRecord aim(FrameRecord frame, const RenderScene& scene, uint32_t lamp) const;
    void draw(Recorder& recorder, const FrameRecord& from_lamp, uint32_t lamp) const;

    // Once they are all drawn.
    void keep();

private:
    struct Content {
        uint64_t geometry = 0;
        uint64_t materials = 0;
        uint32_t size = 0;
        size_t count = 0;
        vec3 position{0};

        bool operator==(const Content&) const = default;
    };

    const Device& device_;
    Buffer maps_;
    std::vector<Content> wanted_;
    std::vector<Content> drawn_;
    std::vector<uint32_t> stale_;
};

}  // namespace candela::gpu
