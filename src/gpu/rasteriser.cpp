#include "gpu/rasteriser.h"

#include "render/raster/frame_setup.h"

namespace candela::gpu {
namespace {

// Where one of a still's samples lies in each pixel, from its centre. Multisampling already spreads it over a box.
vec2 jitter(uint32_t sample, const FrameRecord& frame, const Settings& settings) {
    const vec2 u = random_2d(start_sequence(0, sample, settings.seed), 0);
    const bool box = settings.path.filter == PixelFilter::box;
    if (frame.msaa > 1) return (u - 0.5f) / (box ? std::sqrt(static_cast<float>(frame.msaa)) : 1);
    return filter_offset(u, settings.path.filter);
}

}  // namespace

Drawn Rasteriser::draw(const RenderScene& scene, const Shot& shot, const Monitor& monitor, FrameReport& report) {
    using enum Shot::Purpose;
    const Mode mode = shot.settings.mode;
    QualityLevel level = raster_quality(shot);
    // Rays for every pixel would be half of a frame, and its history makes up for fewer.
    if (shot.live && mode == Mode::hybrid && shot.settings.quality < Quality::ultra) {
        level.raster.occlusion_resolution = shot.settings.raster.occlusion_resolution.value_or(Resolution::half);
        level.raster.reflection_resolution = shot.settings.raster.reflection_resolution.value_or(Resolution::half);
    }
    const uint32_t forms =
        form_clusters | (level.raster.lod_error > 0 ? form_levels : 0) | (mode == Mode::hybrid ? form_source : 0);
    FrameRecord frame = shop_.scene.update(scene, forms, shop_.staging, monitor);
    set_up_frame(frame, scene, shot, level.raster);

    prepare_scene(frame, scene, shot, report);
    lamp_shadows_.update(shop_.recorder, side_.triangles(), frame, scene, report);
    const bool has_unlit = has(frame.flags, frame_has_unlit);
    if (shot.purpose == meter || shot.purpose == depth) {
        frame.share = frame.blur = 1;
        side_.prepare(frame, scene, shop_.scene.sun());
        while (!side_.draw(shop_.recorder, frame, report, [] {})) continue;
        report.samples = 1;
        return {frame.picture_size, &side_.film().buffers(), has_unlit};
    }

    if (level.raster.reflection_probes) {
        probes_.update({shop_.recorder, shop_.staging, side_, environment_, shop_.scene.sun()}, frame, scene, shot,
                       report);
    }
    if (forward_ && mode == Mode::forward) frame.msaa = nearest_sample_count(*shop_.device, level.raster.msaa);
    if (mode == Mode::hybrid) {
        frame.bvh = shop_.bvh.update(scene, shop_.scene.instances(), shop_.staging, shop_.recorder, report);
        frame.flags |= frame_is_hybrid;
    }
    draw_picture(frame, scene, shot, level, monitor, report);
    shop_.scene.forget_motion();
    if (shot.purpose == picture) return {frame.picture_size};
    return {frame.picture_size, shop_.temporal.is_used() ? &shop_.temporal.shown() : &main_.film().buffers(),
            has_unlit};
}

// What every view of the frame reads.
void Rasteriser::prepare_scene(FrameRecord& frame, const RenderScene& scene, const Shot& shot, FrameReport& report) {
    environment_.prepare(frame, scene, shop_.scene.sun(), shot.live);
    if (!shop_.scene.deformer().is_due() && !environment_.is_due()) return;
    shop_.recorder.begin(frame);
    shop_.scene.deformer().run(shop_.recorder);
    environment_.update(shop_.recorder, frame);
    shop_.recorder.finish(report);
}

void Rasteriser::draw_picture(FrameRecord& frame, const RenderScene& scene, const Shot& shot, const QualityLevel& level,
                              const Monitor& monitor, FrameReport& report) {
    const Settings& settings = shot.settings;
    const bool inspects = settings.show != Inspection::picture && shot.purpose == Shot::Purpose::picture;
    const uint32_t samples = inspects ? 1 : settings.samples.value_or(shot.live ? 1 : level.raster_samples);
    const bool blends = shot.live && samples == 1 && level.raster.antialiasing && !inspects;
    frame.blur = blends ? 0.5f : texture_blur(samples);
    shop_.temporal.prepare(frame, scene, blends, !report.passes.empty() || !report.settled);
    main_.prepare(frame, scene, shop_.scene.sun());
    if (!shop_.temporal.is_used()) frame.shown = frame.film;
    if (shot.purpose == Shot::Purpose::picture) shop_.picture.prepare(frame);
    const auto finish = [&] {
        shop_.temporal.resolve(shop_.recorder, frame);
        if (shot.purpose == Shot::Purpose::picture) shop_.picture.develop(shop_.recorder, frame, settings.show);
    };

    if (samples == 1) {
        frame.share = 1;
        while (!main_.draw(shop_.recorder, frame, report, finish)) continue;
        report.samples = 1;
    } else {
        accumulate(frame, settings, samples, monitor, report);
        frame.jitter = vec2(0);
        shop_.recorder.begin(frame);
        finish();
        shop_.recorder.finish(report);
    }
    report.settled &= shop_.temporal.is_settled();
}

void Rasteriser::accumulate(FrameRecord& frame, const Settings& settings, uint32_t samples, const Monitor& monitor,
                            FrameReport& report) {
    const Stopwatch clock;
    for (uint32_t done = 0; done < samples;) {
        frame.jitter = jitter(done, frame, settings);
        frame.sample_number = done;
        frame.share = 1 / static_cast<float>(done + 1);
        if (!main_.draw(shop_.recorder, frame, report, [] {})) {
            done = 0;
            continue;
        }
        report.samples = ++done;
        if (monitor.report) monitor.report("sampling", static_cast<double>(done) / samples);
        report.stopped = done < samples && monitor.stopped();
        if (report.stopped || (settings.time_limit && clock.seconds() >= *settings.time_limit)) break;
    }
}

}  // namespace candela::gpu
