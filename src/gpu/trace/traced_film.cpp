#include "gpu/trace/traced_film.h"

#include <cstring>

#include "render/sample_rounds.h"

namespace candela::gpu {

void TracedFilm::prepare(FrameRecord& frame) {
    const auto room = [&](bool used) { return used ? area(frame.size) : 0; };
    const bool denoised = has(frame.flags, frame_is_denoised);
    const size_t blocks = area(blocks_of(frame.size));
    TracedFilmRecord& guides = frame.guides;
    film_.provide(device_, frame.traced, frame, room(true));
    albedo_.provide(device_, guides.albedo, room(traces(frame.job, tracing_guides)));
    normal_.provide(device_, guides.normal, room(traces(frame.job, tracing_guides)));
    glow_.provide(device_, guides.glow, room(denoised));
    moments_.provide(device_, guides.moments, room(denoised || traces(frame.job, tracing_noise)));
    sights_.provide(device_, guides.sights, room(denoised));
    if (levels_.provide(device_, guides.levels, blocks)) has_levels_ = false;
    variances_.reserve(device_, blocks * sizeof(float), Buffer::Place::download);
    guides.variances = variances_.address<float>();
    guides.seen = seen_.address<uint32_t>();
}

void TracedFilm::clear(Recorder& recorder, bool keep_levels, FrameReport& report) {
    std::ranges::fill(seen_.mapped(), std::byte{});
    if (std::exchange(has_levels_, true) && keep_levels) return;
    recorder.begin();
    recorder.pass("start paths");
    recorder.clear(levels_, levels_.size());
    recorder.finish(report);
}

bool TracedFilm::saw_something() const { return seen_.mapped()[0] != std::byte{}; }

float TracedFilm::variance(uint32_t block) const {
    float value = 0;
    std::memcpy(&value, &variances_.mapped()[block * sizeof(float)], sizeof(float));
    return value;
}

Drawn TracedFilm::drawn(const FrameRecord& frame) const {
    const bool guided = traces(frame.job, tracing_guides);
    return {frame.size, &film_, has(frame.flags, frame_has_unlit), guided ? &albedo_ : nullptr,
            guided ? &normal_ : nullptr};
}

}  // namespace candela::gpu
