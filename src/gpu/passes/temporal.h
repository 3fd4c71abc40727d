#pragma once

#include "core/digest.h"
#include "gpu/passes/film.h"

namespace candela::gpu {

// Temporal anti-aliasing, which also brings a film that was drawn smaller up to the picture's size. While nothing
// changes it is a plain mean, and so settles on the picture that a still would give.
class TemporalPass {
public:
    explicit TemporalPass(Pipelines& pipelines)
        : device_(pipelines.device()), blend_(pipelines.add({"temporal.comp"})) {}

    // Once for each frame. With `blends` it jitters the frame and keeps history. `relit` says that something the frame
    // reads was drawn again.
    void prepare(FrameRecord& frame, const RenderScene& scene, bool blends, bool relit);
    void resolve(Recorder& recorder, const FrameRecord& frame) const;
    void forget() { age_ = 0; }

    [[nodiscard]] bool is_used() const { return used_; }
    [[nodiscard]] bool is_settled() const;
    [[nodiscard]] const FilmBuffers& shown() const { return shown_; }

private:
    void remember_view(FrameRecord& frame, const RenderSpace& space);

    const Device& device_;
    const Pipeline& blend_;
    FilmBuffers shown_;
    FilmBuffers history_;
    bool used_ = false;
    uint32_t age_ = 0;   // The frames that the history holds.
    uint32_t rest_ = 0;  // Those of them since anything changed.
    Digest layout_;
    Digest content_;
    std::optional<std::pair<View, RenderSpace>> earlier_;
};

}  // namespace candela::gpu
