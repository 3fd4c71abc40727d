#pragma once

#include <memory>

#include "render/renderer.h"

namespace candela {

// A renderer with a scene set before it: filmed, lit and exposed as the settings say. The first snapshot decides
// the environment, the probes and the exposure, which then hold over a sequence. Its functions throw Failure.
class Stage {
public:
    // `frames` is how many will be drawn.
    Stage(const Settings& settings, Shot::Purpose purpose, uint32_t frames);

    void show(Snapshot snapshot);
    FrameReport draw(const Monitor& monitor = {});

    [[nodiscard]] Renderer& renderer() const { return *renderer_; }
    [[nodiscard]] const shading::Display& display() const { return shot_.display; }
    [[nodiscard]] float exposure() const { return exposure_; }  // In EV.

private:
    void light(float azimuth);
    void expose();

    std::unique_ptr<Renderer> renderer_;
    RenderScene scene_;
    Shot shot_;
    std::optional<PlacedLight> added_sun_;
    float exposure_ = 0;
    bool ready_ = false;
};

}  // namespace candela
