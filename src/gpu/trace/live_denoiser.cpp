#include "gpu/trace/live_denoiser.h"

namespace candela::gpu {

bool LiveDenoiser::History::provide(const Device& device, LightHistory& record, size_t pixels) {
    moments.provide(device, record.moments, pixels);
    surfaces.provide(device, record.surfaces, pixels);
    return light.provide(device, record.light, pixels);
}

LiveDenoiser::LiveDenoiser(Pipelines& pipelines)
    : device_(pipelines.device()),
      reproject_(pipelines.add({"reproject_light.comp"})),
      estimate_(pipelines.add({"filter_light.comp", 1})),
      filter_(pipelines.add({"filter_light.comp"})) {}

void LiveDenoiser::prepare(FrameRecord& frame, float most_kept, float fade) {
    const size_t pixels = area(frame.size);
    std::swap(now_, before_);
    now_.provide(device_, frame.denoise.now, pixels);
    const bool lost = before_.provide(device_, frame.denoise.before, pixels);
    filtered_.provide(device_, frame.denoise.filtered, 2 * pixels);
    result_.provide(device_, frame.film.lit, pixels);
    frame.denoise.most_kept = std::exchange(size_, frame.size) != frame.size || lost ? 0 : most_kept;
    frame.denoise.fade = fade;
}

void LiveDenoiser::run(Recorder& recorder, const FrameRecord& frame) const {
    constexpr uint32_t steps = 4;
    recorder.pass("denoise");
    recorder.cover(reproject_, frame.size);
    recorder.cover(estimate_, frame.size);
    for (uint32_t step = 0; step < steps; ++step) recorder.cover(filter_, frame.size, {step, step + 1 == steps, 0, 0});
}

}  // namespace candela::gpu
