#pragma once

#include <span>
#include <vector>

#include "cpu/path/wave.h"
#include "render/film.h"

namespace candela {

// A film's running means, in square blocks of pixels that each have their own count of samples.
// Threads may work on different blocks at once.
class Accumulator {
public:
    static constexpr uint32_t block_side = 8;
    static constexpr uint32_t block_pixels = block_side * block_side;

    struct Layers {
        bool unlit = false;
        bool guides = false;
        bool noise = false;
    };

    Accumulator(uvec2 size, Layers layers, float exposure);

    [[nodiscard]] uint32_t block_count() const { return static_cast<uint32_t>(samples_.size()); }
    [[nodiscard]] double mean_samples() const;

    // Lists `count` more samples for each pixel of the blocks, and then takes in what they found.
    void start(std::span<const uint32_t> blocks, uint32_t count, Wave& wave) const;
    void add(std::span<const uint32_t> blocks, uint32_t count, const Wave& wave);

    // The standard error of a block's pixels on the display, as a share of white.
    [[nodiscard]] float noise(uint32_t block) const;

    Film take_film() { return std::move(film_); }

private:
    template <class Visit>
    void for_each_pixel(uint32_t block, const Visit& visit) const;

    Film film_;
    Image<vec2> moments_;  // The mean and the mean square of what each sample would show.
    float exposure_;
    uint32_t columns_;
    std::vector<uint32_t> samples_;
};

}  // namespace candela
