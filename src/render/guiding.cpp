#include "render/guiding.h"

#include <algorithm>
#include <bit>

namespace candela {

GuidingPlan::GuidingPlan(const Shot& shot, shading::Tracing& job) {
    const uint32_t samples = SampleBudget(shot).most;
    const float pixels = job.size.x * job.size.y;
    if (!shot.settings.path.guiding || shot.purpose == Shot::Purpose::meter || samples < 8 ||
        pixels * static_cast<float>(samples) < 1 << 18)
        return;
    last_lesson_ = std::min(std::bit_floor(samples - 1),
                            std::bit_floor(static_cast<uint32_t>(std::clamp(1e8f / pixels, 8.0f, 256.0f))));
    // More samples fill more cells. This many span the picture's height.
    const float across = std::clamp(std::pow(pixels * static_cast<float>(last_lesson_), 0.25f) / 15, 1.5f, 8.0f);
    job.guide_scale = 2 * job.view.half_size.y / across;
    job.guide_cells = std::bit_ceil(static_cast<uint32_t>(400 * across * across));
}

bool GuidingPlan::begin_round(const SampleRounds& round, shading::Tracing& job) const {
    job.flags &= ~shading::tracing_lessons;
    // The first round only finds how bright each pixel is.
    if (round.done() > 0 && round.done() < last_lesson_) job.flags |= shading::tracing_lessons;
    return round.done() > 1 && round.done() <= last_lesson_ && std::has_single_bit(round.done());
}

}  // namespace candela
