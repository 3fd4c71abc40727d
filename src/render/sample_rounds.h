#pragma once

#include <mutex>

#include "core/stopwatch.h"
#include "render/renderer.h"

namespace candela {

// Of pixels, in each row and column of a picture.
inline uvec2 blocks_of(uvec2 size) { return (size + (shading::block_side - 1)) / shading::block_side; }

// How many samples each pixel of a shot gets.
struct SampleBudget {
    explicit SampleBudget(const Shot& shot);

    uint32_t first = 0;
    uint32_t most;
    uint32_t of_all_shards;
    std::optional<float> noise;  // A block stops early once it is this clean.
};

// Which blocks get samples next, and how many. Rounds go over the whole picture, so that it is even whenever it is
// stopped. Each depends only on those before, so the result is the same however the work is shared out.
class SampleRounds {
public:
    static constexpr uint32_t most_samples = 16;  // In a round.
    // Adaptive sampling trusts no estimate of noise from fewer.
    static constexpr uint32_t least_adaptive = 16;

    SampleRounds(const Shot& shot, const Monitor& monitor);

    // Says whether there is another round.
    bool begin_round();
    [[nodiscard]] std::span<const uint32_t> blocks() const { return blocks_; }
    [[nodiscard]] uint32_t done() const { return done_; }
    [[nodiscard]] uint32_t count() const { return count_; }

    // Threads may call these two at once. `variance_of` gives the mean of shown_variance() over a block.
    [[nodiscard]] bool must_stop() const;
    void finish(std::span<const uint32_t> blocks, const std::function<float(uint32_t block)>& variance_of);

    void fill_in(FrameReport& report) const;

private:
    const Monitor& monitor_;
    SampleBudget budget_;
    std::optional<float> time_limit_;
    Stopwatch clock_;
    std::vector<uint32_t> blocks_;
    std::vector<double> left_;  // About how many more samples each block will take.
    uint32_t done_ = 0;
    uint32_t count_ = 0;
    std::mutex mutex_;
    double total_done_ = 0;
    double total_left_ = 0;
};

}  // namespace candela
