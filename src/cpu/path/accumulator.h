#pragma once

#include "cpu/path/wave.h"
#include "render/sample_rounds.h"

namespace candela {

// A film's running means. Threads may work on different blocks at once.
class Accumulator {
public:
    Accumulator(const shading::Tracing& job, bool unlit);

    // Lists a round's samples for each pixel of the blocks, and then takes in what they found.
    void start(std::span<const uint32_t> blocks, const SampleRounds& round, Wave& wave) const;
    void add(std::span<const uint32_t> blocks, const SampleRounds& round, const Wave& wave);

    // Of one sample on the display, over a block's pixels.
    [[nodiscard]] float variance(uint32_t block) const;

    Film take_film() { return std::move(film_); }

private:
    template <class Visit>
    void for_each_pixel(uint32_t block, const Visit& visit) const;

    Film film_;
    Image<vec2> moments_;
    float exposure_;
    uint32_t columns_;
};

}  // namespace candela
