#pragma once

#include "gpu/workshop.h"

namespace candela::gpu {

// The running means of a path tracer's samples, in the GPU's memory.
class TracedFilm {
public:
    explicit TracedFilm(const Device& device) : device_(device), seen_(device, 4, Buffer::Place::download) {}

    // Makes room, and points the frame there.
    void prepare(FrameRecord& frame);
    // For a film that begins again. With `keep_levels` the old brightness of each block still guides the roulette.
    void clear(Recorder& recorder, bool keep_levels, FrameReport& report);

    [[nodiscard]] bool saw_something() const;
    [[nodiscard]] float variance(uint32_t block) const;
    [[nodiscard]] Drawn drawn(const FrameRecord& frame) const;

private:
    const Device& device_;
    FilmBuffers film_;
    bool has_levels_ = false;
    Buffer albedo_, normal_, glow_, moments_, sights_, levels_, variances_, seen_;
};

}  // namespace candela::gpu
