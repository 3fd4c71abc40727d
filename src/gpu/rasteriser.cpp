#include "gpu/rasteriser.h"

#include "core/profile.h"
#include "gpu/frame_setup.h"
#include "gpu/gpu_scene.h"
#include "gpu/passes/lamp_shadows.h"
#include "gpu/passes/picture.h"
#include "gpu/passes/temporal.h"
#include "gpu/reflection_probes.h"

namespace candela {
namespace gpu {
namespace {

// Where one of a still's samples lies in each pixel, from its centre. Multisampling already spreads it over a box.
vec2 jitter(uint32_t sample, const FrameRecord& frame, const Settings& settings) {
    const vec2 u = random_2d(start_sequence(0, sample, settings.seed), 0);
    const bool box = settings.path.filter == PixelFilter::box;
    if (frame.msaa > 1) return (u - 0.5f) / (box ? std::sqrt(static_cast<float>(frame.msaa)) : 1);
    return box ? u - 0.5f : vec2(tent_offset(u.x), tent_offset(u.y));
}

class Rasteriser final : public GpuRenderer {
public:
    Rasteriser(std::shared_ptr<const Device> device, bool forward, const Store& store)
        : device_(std::move(device)), forward_(forward) {
        pipelines_.compile(store);
    }

    [[nodiscard]] std::string device_name() const override { return device_->info().name; }

    FrameReport draw(const RenderScene& scene, const Shot& shot, const Monitor& monitor) override {
        const Zone zone("draw");
        QualityLevel level = quality_level(shot.settings);
        // Levels of detail take longer to make than a still takes to draw.
        if (!shot.live) level.raster.lod_error = shot.settings.raster.lod_error.value_or(0);
        FrameRecord frame = scene_.update(scene, level.raster.lod_error > 0, staging_, monitor);
        set_up_frame(frame, scene, shot, level.raster);

        FrameReport report;
        prepare_scene(frame, scene, shot, report);
        lamp_shadows_.update(recorder_, side_.triangles(), frame, scene, report);
        purpose_ = shot.purpose;
        if (purpose_ == Shot::Purpose::picture || purpose_ == Shot::Purpose::radiance) {
            if (level.raster.reflection_probes) {
                probes_.update({recorder_, staging_, side_, environment_, scene_.sun()}, frame, scene, shot.live,
                               report);
            }
            if (forward_ && shot.settings.mode == Mode::forward)
                frame.msaa = nearest_sample_count(*device_, level.raster.msaa);
            draw_picture(frame, scene, shot, level, monitor, report);
            scene_.forget_motion();
        } else {
            frame.share = frame.blur = 1;
            side_.prepare(frame, scene, scene_.sun());
            while (!side_.draw(recorder_, frame, report, [] {})) continue;
            report.samples = 1;
        }
        last_ = frame;
        scale_ = scene.space().scale;
        report.device_bytes = device_->bytes_in_use();
        return report;
    }

    Film take_film() override {
        const Zone zone("download");
        using enum Shot::Purpose;
        if (purpose_ == picture) return {.picture = staging_.download<Rgba8>(picture_.buffer(), last_.picture_size)};
        const FilmBuffers& buffers = purpose_ != radiance  ? side_.film().buffers()
                                     : temporal_.is_used() ? temporal_.shown()
                                                           : main_.film().buffers();
        Film film{.lit = staging_.download<vec4>(buffers.lit, last_.picture_size)};
        if (purpose_ == depth) return depth_film(film.lit, scale_);
        if (has(last_.flags, frame_has_unlit)) film.unlit = staging_.download<vec4>(buffers.unlit, last_.picture_size);
        return film;
    }

    [[nodiscard]] const Buffer& picture() const override { return picture_.buffer(); }

    void replace_shaders(const ShaderCode& code) override {
        pipelines_.replace(code);
        environment_.forget();
        temporal_.forget();
    }

private:
    // What every view of the frame reads.
    void prepare_scene(FrameRecord& frame, const RenderScene& scene, const Shot& shot, FrameReport& report) {
        environment_.prepare(frame, scene, scene_.sun(), shot.live);
        if (!scene_.deformer().is_due() && !environment_.is_due()) return;
        recorder_.begin(frame);
        scene_.deformer().run(recorder_);
        environment_.update(recorder_, frame);
        recorder_.finish(report);
    }

    void draw_picture(FrameRecord& frame, const RenderScene& scene, const Shot& shot, const QualityLevel& level,
                      const Monitor& monitor, FrameReport& report) {
        const Settings& settings = shot.settings;
        const bool inspects = settings.show != Inspection::picture && shot.purpose == Shot::Purpose::picture;
        const uint32_t samples = inspects ? 1 : settings.samples.value_or(shot.live ? 1 : level.raster_samples);
        const bool blends = shot.live && samples == 1 && level.raster.antialiasing && !inspects;
        frame.blur = blends ? 0.5f : std::max(0.5f, 1 / std::sqrt(static_cast<float>(samples)));
        temporal_.prepare(frame, scene, blends, !report.passes.empty() || !report.settled);
        main_.prepare(frame, scene, scene_.sun());
        if (!temporal_.is_used()) frame.shown = frame.film;
        if (shot.purpose == Shot::Purpose::picture) picture_.prepare(frame);
        const auto finish = [&] {
            temporal_.resolve(recorder_, frame);
            if (shot.purpose == Shot::Purpose::picture) picture_.develop(recorder_, frame, settings.show);
        };

        if (samples == 1) {
            frame.share = 1;
            while (!main_.draw(recorder_, frame, report, finish)) continue;
            report.samples = 1;
        } else {
            accumulate(frame, settings, samples, monitor, report);
            frame.jitter = vec2(0);
            recorder_.begin(frame);
            finish();
            recorder_.finish(report);
        }
        report.settled &= temporal_.is_settled();
    }

    void accumulate(FrameRecord& frame, const Settings& settings, uint32_t samples, const Monitor& monitor,
                    FrameReport& report) {
        const Stopwatch clock;
        for (uint32_t done = 0; done < samples;) {
            frame.jitter = jitter(done, frame, settings);
            frame.sample_number = done;
            frame.share = 1 / static_cast<float>(done + 1);
            if (!main_.draw(recorder_, frame, report, [] {})) {
                done = 0;
                continue;
            }
            report.samples = ++done;
            if (monitor.report) monitor.report("sampling", static_cast<double>(done) / samples);
            report.stopped = done < samples && monitor.stopped();
            if (report.stopped || (settings.time_limit && clock.seconds() >= *settings.time_limit)) break;
        }
    }

    std::shared_ptr<const Device> device_;
    bool forward_;
    Bindings bindings_{*device_, sizeof(FrameRecord)};
    Pipelines pipelines_{*device_, bindings_};
    GpuScene scene_{pipelines_};
    EnvironmentPass environment_{pipelines_};
    LampShadows lamp_shadows_{*device_};
    ReflectionProbes probes_{pipelines_};
    ViewPasses main_{pipelines_, forward_};
    ViewPasses side_{pipelines_, false};  // For probes, metering and depth, which must not disturb the other's caches.
    TemporalPass temporal_{pipelines_};
    PicturePasses picture_{pipelines_};
    Shot::Purpose purpose_ = Shot::Purpose::picture;
    FrameRecord last_{};
    double scale_ = 1;
    // These are last, since they wait for the GPU as they go.
    Recorder recorder_{*device_, bindings_};
    Staging staging_{*device_};
};

}  // namespace
}  // namespace gpu

std::shared_ptr<const gpu::Device> open_gpu(const GpuChooser& choose) {
    auto instance = std::make_shared<const gpu::Instance>();
    const size_t index = choose(instance->gpus);
    return std::make_shared<const gpu::Device>(std::move(instance), index);
}

std::unique_ptr<GpuRenderer> make_gpu_rasteriser(std::shared_ptr<const gpu::Device> device, bool forward,
                                                 const Store& store) {
    return std::make_unique<gpu::Rasteriser>(std::move(device), forward, store);
}

}  // namespace candela
