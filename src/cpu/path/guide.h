#pragma once

#include <atomic>

#include "core/parallel.h"
#include "cpu/path/wave.h"

namespace candela {

// The cells that guide one shot's paths.
class PathGuide {
public:
    PathGuide(const Shot& shot, shading::Tracing& job)
        : plan_(shot, job),
          counts_(size_t{job.guide_cells} * shading::guide_bins),
          sums_(size_t{job.guide_cells} * shading::guide_floats) {
        job.guide_sums = sums_.data();
    }

    void begin_round(const SampleRounds& round, shading::Tracing& job) {
        if (!plan_.begin_round(round, job)) return;
        parallel_for(job.guide_cells, [&](size_t cell) {
            shading::learn_cell(counts_.data(), sums_.data(), static_cast<uint32_t>(cell));
        });
    }

    // Threads may call this at once.
    void count(const Wave& wave) {
        for (const auto& lessons : wave.lessons) {
            for (size_t slot = 0; slot < wave.count; ++slot) {
                const uint32_t gain =
                    lesson_count(lessons[slot], shading::average(wave.samples[slot].radiance), wave.starts[slot].level);
                if (gain > 0) std::atomic_ref(counts_[lessons[slot].bin]).fetch_add(gain, std::memory_order_relaxed);
            }
        }
    }

private:
    GuidingPlan plan_;
    std::vector<uint32_t> counts_;
    std::vector<float> sums_;
};

}  // namespace candela
