#pragma once

#include "render/sample_rounds.h"

namespace candela {

namespace shading {
#include "render/guiding_text.h"
}  // namespace shading

// When a shot's paths are guided, and when they teach.
class GuidingPlan {
public:
    // Sets the job's cells, of which a shot with too few samples to learn from has none. Their counts and sums must
    // begin as zeros.
    GuidingPlan(const Shot& shot, shading::Tracing& job);

    // Says whether the cells are to learn from their counts before this round.
    bool begin_round(const SampleRounds& round, shading::Tracing& job) const;

private:
    uint32_t last_lesson_ = 0;  // The samples after which they stay as they are.
};

}  // namespace candela
