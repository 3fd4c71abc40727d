#include "gpu/trace/waves.h"

#include <algorithm>
#include <cstring>

namespace candela::gpu {
namespace {

// Each step of a submission is three passes.
constexpr uint32_t most_steps = 12;
constexpr size_t queue_count = size_t{most_steps + 1} * queues_per_step;
// More would take more memory, and be no quicker.
constexpr size_t largest_wave = size_t{1} << 21;
constexpr size_t smallest_wave = 4096;
constexpr double wave_milliseconds = 100;
constexpr size_t bytes_a_path =
    sizeof(uvec4) * (2 * path_planes + hit_planes + light_kinds * shadow_planes + sample_planes + guide_planes);

size_t queue_offset(uint32_t place, uint32_t kind) { return (place * queues_per_step + kind) * sizeof(Queue); }

bool has_shadow_rays(const Tracing& job, uint32_t kind) {
    return has_lights(job.tables, kind) || (kind == kind_environment && traces(job, tracing_ground));
}

}  // namespace

Waves::Waves(Pipelines& pipelines)
    : device_(pipelines.device()),
      start_(pipelines.add({"start_paths.comp"})),
      extend_(pipelines.add({"extend_paths.rgen"})),
      sight_(pipelines.add({"sights.rgen"})),
      shade_(pipelines.add({"shade_paths.comp"})),
      block_(pipelines.add({"block_shadows.rgen"})),
      tint_(pipelines.add({"tint_shadows.rgen"})),
      gather_(pipelines.add({"gather_paths.comp"})),
      most_paths_(device_.info().software ? smallest_wave : size_t{1} << 20),
      queues_(device_, queue_count * sizeof(Queue)),
      host_queues_(device_, queues_.size(), Buffer::Place::download) {}

size_t Waves::most_blocks(uint32_t count) const {
    const size_t affordable = std::max({room_, device_.bytes_left() / (4 * bytes_a_path), smallest_wave});
    return std::min(most_paths_, affordable) / (size_t{count} * block_pixels);
}

void Waves::note_pace(size_t paths, double milliseconds) {
    // A small wave's time is mostly its launches, which says little about a large one.
    if (2 * paths < most_paths_ && milliseconds < wave_milliseconds) return;
    const double fitting = static_cast<double>(paths) * std::min(wave_milliseconds / milliseconds, 4.0);
    most_paths_ = std::clamp(static_cast<size_t>(fitting), smallest_wave, largest_wave);
}

void Waves::prepare(FrameRecord& frame, std::span<const uint32_t> blocks, size_t paths) {
    WaveRecord& wave = frame.wave;
    room_ = std::max(room_, paths);
    wave.room = static_cast<uint32_t>(room_);
    uint32_t shadows = 0;
    for (uint32_t kind = 0; kind < light_kinds; ++kind) {
        wave.first_shadows[static_cast<int>(kind)] = shadows;
        if (has_shadow_rays(frame.job, kind)) shadows += shadow_planes;
    }
    paths_.provide(device_, wave.paths, room_ * 2 * path_planes);
    hits_.provide(device_, wave.hits, room_ * hit_planes);
    shadows_.provide(device_, wave.shadows, room_ * shadows);
    samples_.provide(device_, wave.samples, room_ * sample_planes);
    guides_.provide(device_, wave.guides, traces(frame.job, tracing_guides) ? room_ * guide_planes : 0);
    wave.queues = queues_.address<Queue>();
    blocks_.provide(device_, wave.blocks, room_ / block_pixels);
    if (host_blocks_.size() != blocks_.size()) host_blocks_ = {device_, blocks_.size(), Buffer::Place::upload};
    std::memcpy(host_blocks_.mapped().data(), blocks.data(), blocks.size_bytes());
}

// `place` counts within the submission, and `number` along the paths.
void Waves::record_step(Recorder& recorder, const FrameRecord& frame, uint32_t place, uint32_t number) const {
    const size_t paths = queue_offset(place, light_kinds);
    recorder.pass(number == 0 ? "camera rays" : "bounce rays");
    recorder.dispatch_indirect(extend_, queues_, paths, {place, number, 0, 0});
    if (number == 0 && frame.wave.done == 0 && has(frame.flags, frame_is_denoised))
        recorder.dispatch_indirect(sight_, queues_, paths, uvec4(0));
    recorder.pass("shade paths");
    recorder.dispatch_indirect(shade_, queues_, paths + offsetof(Queue, groups), {place, number, 0, 0});
    recorder.pass("shadow rays");
    for (uint32_t kind = 0; kind < light_kinds; ++kind) {
        const bool scatters = number <= frame.job.bounces || has(frame.bvh.masks, mask_window);
        if (!has_shadow_rays(frame.job, kind) || (!scatters && !traces(frame.job, tracing_ground))) continue;
        recorder.dispatch_indirect(block_, queues_, queue_offset(place, kind), {place, number, kind, 0});
        if (has(frame.bvh.masks, mask_window))
            recorder.dispatch_indirect(tint_, queues_, queue_offset(place, kind), {place, number, kind, 0});
    }
}

void Waves::trace(Recorder& recorder, FrameRecord& frame, std::span<const uint32_t> blocks, FrameReport& report) {
    const auto paths = static_cast<uint32_t>(blocks.size() * frame.wave.count * block_pixels);
    prepare(frame, blocks, paths);
    const bool windows = has(frame.bvh.masks, mask_window);
    const uint32_t last = traces(frame.job, tracing_depth) ? 1 : frame.job.bounces + (windows ? max_windows : 2);
    const auto gather = [&] {
        recorder.pass("gather");
        recorder.dispatch(gather_, {blocks.size(), 1, 1});
    };

    double longest = 0;
    bool gathered = false;
    for (uint32_t number = 0, left = paths; left > 0 && !gathered;) {
        std::array<Queue, queue_count> queues;
        queues.fill({{0, 1, 1}, {0, 1, 1}});
        queues[light_kinds] = {{left, 1, 1}, {divide_up(left, block_pixels), 1, 1}};
        const Stopwatch clock;
        recorder.begin(frame);
        recorder.write(queues_, std::as_bytes(std::span(queues)));
        if (number == 0) {
            recorder.pass("start paths");
            recorder.copy(host_blocks_, blocks_);
            recorder.dispatch(start_, queues[light_kinds].groups);
        }
        const uint32_t steps = std::min({most_steps, last - number, frame.job.bounces + 4});
        for (uint32_t place = 0; place < steps; ++place) record_step(recorder, frame, place, number++);
        gathered = number == last;
        if (gathered) gather();
        recorder.copy(queues_, host_queues_);
        recorder.finish(report);
        longest = std::max(longest, clock.milliseconds());
        std::memcpy(queues.data(), host_queues_.mapped().data(), sizeof(queues));
        left = queues[steps * queues_per_step + light_kinds].rays.x;
    }
    if (!gathered) {
        recorder.begin(frame);
        gather();
        recorder.finish(report);
    }
    note_pace(paths, longest);
}

}  // namespace candela::gpu
