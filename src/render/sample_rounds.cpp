#include "render/sample_rounds.h"

#include <algorithm>
#include <numeric>

namespace candela {

SampleBudget::SampleBudget(const Shot& shot) : most(shot.settings.samples.value_or(0)) {
    if (shot.purpose == Shot::Purpose::depth || (shot.live && most == 0)) most = 1;
    of_all_shards = most;
    if (shot.samples && shot.purpose == Shot::Purpose::picture) {
        first = shot.samples->first;
        most = shot.samples->count;
    }
    if (most > 0) return;
    const QualityLevel level = quality_level(shot.settings);
    most = of_all_shards = level.max_samples;
    noise = level.noise;
}

SampleRounds::SampleRounds(const Shot& shot, const Monitor& monitor)
    : monitor_(monitor), budget_(shot), time_limit_(shot.settings.time_limit) {
    const uvec2 grid = blocks_of(shot.settings.resolution);
    blocks_.resize(size_t{grid.x} * grid.y);
    std::ranges::iota(blocks_, 0);
    left_.assign(blocks_.size(), budget_.most);
}

bool SampleRounds::begin_round() {
    done_ += count_;
    std::erase_if(blocks_, [&](uint32_t block) { return left_[block] <= 0; });
    count_ = std::min({std::max(done_, 1u), most_samples, budget_.most - done_});
    total_left_ = std::accumulate(left_.begin(), left_.end(), 0.0);
    return !blocks_.empty() && !must_stop();
}

bool SampleRounds::must_stop() const {
    return monitor_.stopped() || (done_ > 0 && time_limit_ && clock_.seconds() >= *time_limit_);
}

void SampleRounds::finish(std::span<const uint32_t> blocks, const std::function<float(uint32_t)>& variance_of) {
    const uint32_t done = done_ + count_;
    for (const uint32_t block : blocks) {
        double needed = budget_.most;
        if (budget_.noise && done >= 4)
            needed = std::min(needed,
                              std::max<double>(least_adaptive, variance_of(block) / shading::square(*budget_.noise)));
        left_[block] = std::max(needed - done, 0.0);
    }
    const std::scoped_lock lock(mutex_);
    const auto samples = static_cast<double>(blocks.size() * count_);
    total_done_ += samples;
    total_left_ = std::max(total_left_ - samples, 0.0);
    if (!monitor_.report) return;
    const double of_time = time_limit_ ? clock_.seconds() / std::max(*time_limit_, 1e-6f) : 0;
    monitor_.report("sampling", std::min(std::max(total_done_ / (total_done_ + total_left_), of_time), 1.0));
}

void SampleRounds::fill_in(FrameReport& report) const {
    report.samples = total_done_ / static_cast<double>(left_.size());
    report.stopped = monitor_.stopped() && !blocks_.empty();
}

}  // namespace candela
