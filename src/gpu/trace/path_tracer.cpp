#include "gpu/trace/path_tracer.h"

#include <numeric>

#include "core/profile.h"
#include "render/guiding.h"

namespace candela::gpu {
namespace {

// The frames whose samples the denoiser keeps while things move, and while the light changes.
constexpr float moving_frames = 24;
constexpr float relit_frames = 2;
// After this many in which nothing changes, it has forgotten what came before.
constexpr float fading_frames = 16;

}  // namespace

FrameRecord PathTracer::prepare(const RenderScene& scene, const Shot& shot, const Monitor& monitor,
                                FrameReport& report) {
    FrameRecord frame = shop_.scene.update(scene, form_source, shop_.staging, monitor);
    frame.size = frame.picture_size = shot.settings.resolution;
    frame.views[0] = shot.view;
    frame.clouds = traced_clouds(scene, shot);
    frame.job = tracing_for(scene, shot);
    frame.flags =
        (frame.flags & frame_has_unlit) | frame_is_traced | (traces(frame.job, tracing_ground) ? frame_has_unlit : 0);
    shop_.scene.bind(frame.job);
    if (shop_.scene.deformer().is_due()) {
        shop_.recorder.begin(frame);
        shop_.scene.deformer().run(shop_.recorder);
        shop_.recorder.finish(report);
    }
    frame.bvh = shop_.bvh.update(scene, shop_.scene.instances(), shop_.staging, shop_.recorder, report);
    lights_.update(scene, shop_.scene.instances(), shop_.staging, frame);
    return frame;
}

void PathTracer::draw_clouds(FrameRecord& frame, bool again, FrameReport& report) {
    if (frame.clouds.steps == 0) return;
    clouds_.prepare(frame);
    frame.job.cloud_cover = frame.cloud_cover;
    frame.job.cloud_size = halved(frame.size, 1);
    if (!again) return;
    shop_.recorder.begin(frame);
    clouds_.draw(shop_.recorder, frame);
    shop_.recorder.finish(report);
}

Drawn PathTracer::draw(const RenderScene& scene, const Shot& shot, const Monitor& monitor, FrameReport& report) {
    FrameRecord frame = prepare(scene, shot, monitor, report);
    const bool shown = shot.purpose == Shot::Purpose::picture || shot.purpose == Shot::Purpose::radiance;
    return shot.live && shown ? draw_live(frame, scene, shot, report) : draw_still(frame, shot, monitor, report);
}

void PathTracer::learn(const FrameRecord& frame, bool from_nothing, FrameReport& report) {
    Recorder& recorder = shop_.recorder;
    recorder.begin(frame);
    recorder.pass("guiding");
    if (from_nothing) {
        for (const Buffer* buffer : {&guide_counts_, &guide_sums_}) recorder.clear(*buffer, buffer->size());
    } else {
        recorder.dispatch(learn_, {frame.job.guide_cells / 32, 1, 1});
    }
    recorder.finish(report);
}

Drawn PathTracer::draw_still(FrameRecord& frame, const Shot& shot, const Monitor& monitor, FrameReport& report) {
    const Zone zone("sample");
    draw_clouds(frame, true, report);
    still_.prepare(frame);
    still_.clear(shop_.recorder, false, report);
    SampleRounds rounds(shot, monitor);
    const GuidingPlan guiding(shot, frame.job);
    guide_counts_.provide(*shop_.device, frame.wave.guide_counts, size_t{frame.job.guide_cells} * guide_bins);
    guide_sums_.provide(*shop_.device, frame.job.guide_sums, size_t{frame.job.guide_cells} * guide_floats);
    while (rounds.begin_round()) {
        if (guiding.begin_round(rounds, frame.job) || (rounds.done() == 0 && frame.job.guide_cells > 0))
            learn(frame, rounds.done() == 0, report);
        frame.wave.done = rounds.done();
        frame.wave.count = rounds.count();
        // The first round is finished whatever happens, since the film holds nothing until then.
        for (std::span left = rounds.blocks(); !left.empty() && (rounds.done() == 0 || !rounds.must_stop());) {
            const std::span blocks = left.first(std::min(left.size(), waves_.most_blocks(rounds.count())));
            waves_.trace(shop_.recorder, frame, blocks, report);
            rounds.finish(blocks, [&](uint32_t block) { return still_.variance(block); });
            left = left.subspan(blocks.size());
            report.sum_passes();
        }
    }
    rounds.fill_in(report);
    report.drew_something = still_.saw_something();
    return still_.drawn(frame);
}

void PathTracer::add_samples(FrameRecord& frame, uint32_t samples, FrameReport& report) {
    std::vector<uint32_t> all(area(blocks_of(frame.size)));
    std::ranges::iota(all, 0);
    for (const uint32_t end = done_ + samples; done_ < end; done_ += frame.wave.count) {
        frame.wave.done = done_;
        frame.wave.count = std::min(end - done_, SampleRounds::most_samples);
        for (std::span<const uint32_t> left = all; !left.empty();) {
            const std::span blocks = left.first(std::min(left.size(), waves_.most_blocks(frame.wave.count)));
            waves_.trace(shop_.recorder, frame, blocks, report);
            left = left.subspan(blocks.size());
        }
    }
    frame.wave.done = done_ - samples;
    frame.wave.count = samples;
}

Drawn PathTracer::draw_live(FrameRecord& frame, const RenderScene& scene, const Shot& shot, FrameReport& report) {
    const Settings& settings = shot.settings;
    const RenderScene::Revisions& now = scene.revisions();
    const Tracing& job = frame.job;
    const Digest light =
        Digest().add(now.materials, now.lights, now.environment, job.seed, job.bounces, job.flags, job.ground);
    const Digest content = Digest(light).add(now.geometry, job.view, job.size, job.blur, job.max_indirect,
                                             job.lens_radius, job.focus, frame.clouds);
    const bool relit = std::exchange(light_, light) != light;
    if (std::exchange(content_, {}) != content) {
        done_ = rest_ = 0;
        ++restarts_;
    }
    const float fade = std::max(1 - static_cast<float>(rest_++) / fading_frames, 0.0f);
    const uint32_t samples = SampleBudget(shot).most;

    // Each film has its own noise, so that the denoiser's history evens it out.
    frame.job.seed += restarts_ - 1;
    frame.display = shot.display;
    frame.display.bloom = 0;
    if (settings.denoise) frame.flags |= frame_is_denoised;
    shop_.temporal.prepare(frame, scene, settings.denoise, done_ == 0);
    frame.history_share *= fade;
    frame.jitter = vec2(0);
    frame.sample_number = 0;
    draw_clouds(frame, done_ == 0, report);
    live_.prepare(frame);
    if (done_ == 0) live_.clear(shop_.recorder, !relit, report);
    add_samples(frame, samples, report);

    frame.film = frame.traced;
    if (settings.denoise)
        denoiser_.prepare(frame, static_cast<float>(samples) * (relit ? relit_frames : moving_frames), fade);
    if (!shop_.temporal.is_used()) frame.shown = frame.film;
    const bool develops = shot.purpose == Shot::Purpose::picture;
    if (develops) shop_.picture.prepare(frame);
    shop_.recorder.begin(frame);
    if (settings.denoise) denoiser_.run(shop_.recorder, frame);
    shop_.temporal.resolve(shop_.recorder, frame);
    if (develops) shop_.picture.develop(shop_.recorder, frame, Inspection::picture);
    shop_.recorder.finish(report);
    shop_.scene.forget_motion();
    content_ = content;

    report.samples = done_;
    report.settled = fade == 0 && done_ >= quality_level(settings).live_samples();
    report.drew_something = live_.saw_something();
    if (develops) return {frame.size};
    return settings.denoise ? Drawn{frame.size, &shop_.temporal.shown(), has(frame.flags, frame_has_unlit)}
                            : live_.drawn(frame);
}

}  // namespace candela::gpu
