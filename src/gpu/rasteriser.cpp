#include "gpu/rasteriser.h"

#include "core/profile.h"
#include "gpu/gpu_scene.h"
#include "gpu/passes/environment.h"
#include "gpu/passes/film.h"
#include "gpu/passes/lamp_shadows.h"
#include "gpu/passes/shadows.h"
#include "gpu/passes/triangles.h"

namespace candela {
namespace gpu {
namespace {

// In render units, for a camera that asks for none.
constexpr float least_near = 1e-7f;

// Where one of a frame's samples lies in each pixel, from its centre.
vec2 jitter(uint32_t sample, uint32_t samples, const Settings& settings) {
    if (samples == 1) return vec2(0);
    const vec2 u = random_2d(start_sequence(0, sample, settings.seed), 0);
    return settings.path.filter == PixelFilter::box ? u - 0.5f : vec2(tent_offset(u.x), tent_offset(u.y));
}

class Rasteriser final : public Renderer {
public:
    Rasteriser(Instance instance, size_t index) : device_(std::move(instance), index) {}

    [[nodiscard]] std::string device_name() const override { return device_.properties().deviceName; }

    FrameReport draw(const RenderScene& scene, const Shot& shot, const Monitor& monitor) override {
        const Zone zone("draw");
        const Settings& settings = shot.settings;
        const uint32_t samples = shot.purpose == Shot::Purpose::depth
                                     ? 1
                                     : settings.samples.value_or(quality_level(settings).raster_samples);
        scene_.update(scene, staging_);
        FrameRecord frame = set_up(scene, shot, samples);

        const Stopwatch clock;
        FrameReport report;
        draw_lamp_shadows(frame, scene, report);
        for (uint32_t done = 0; done < samples;) {
            frame.jitter = jitter(done, samples, settings);
            frame.sample_number = done;
            frame.share = 1 / static_cast<float>(done + 1);
            triangles_.prepare(frame);
            draw_sample(frame, scene, report);
            if (triangles_.grow_if_full()) {
                done = 0;
                continue;
            }
            shadows_.keep(frame);
            report.samples = ++done;
            if (monitor.report) monitor.report("sampling", static_cast<double>(done) / samples);
            report.stopped = done < samples && monitor.stopped();
            if (report.stopped || (settings.time_limit && clock.seconds() >= *settings.time_limit)) break;
        }
        return report;
    }

    Film take_film() override { return film_.download(staging_); }

private:
    FrameRecord set_up(const RenderScene& scene, const Shot& shot, uint32_t samples) {
        const Settings& settings = shot.settings;
        FrameRecord frame = scene_.frame();
        frame.display = shot.display;
        frame.size = settings.resolution;
        frame.blur = std::max(0.5f, 1 / std::sqrt(static_cast<float>(samples)));
        View& view = frame.views[0] = shot.view;
        view.near = std::max(view.near, least_near);
        view.far = std::max(std::min(view.far, depth_range(view, scene.bounds()).y), 2 * least_near);

        const bool depth = shot.purpose == Shot::Purpose::depth;
        if (depth) frame.flags |= frame_is_depth;
        if (shot.purpose == Shot::Purpose::meter) frame.flags |= frame_is_matte;
        if (!depth && settings.background.kind == Background::Kind::environment) frame.flags |= frame_shows_environment;
        if (!depth) set_up_light(frame, scene, settings);
        environment_.prepare(frame);
        film_.prepare(frame, shot.purpose, scene.space().scale);
        return frame;
    }

    void set_up_light(FrameRecord& frame, const RenderScene& scene, const Settings& settings) {
        const QualityLevel level = quality_level(settings);
        if (level.occlusion) frame.flags |= frame_has_occlusion;
        if (level.reflections) frame.flags |= frame_has_reflections;
        // Occlusion is for what is too small for the probes.
        frame.occlusion_reach = frame.probe_spacing > 0 ? 1.25f * frame.probe_spacing : scene.bounds().radius() / 16;
        if (!settings.raster.shadows) return;
        lamp_shadows_.prepare(frame, scene, level.lamp_shadows, level.shadow_size / 4);
        if (const std::optional<vec3> to_sun = scene_.to_sun()) {
            frame.flags |= frame_has_shadows;
            frame.shadow_size = level.shadow_size;
            shadows_.prepare(frame, scene, *to_sun);
        }
    }

    // Each lamp is a submission of its own, since it may fill the lists.
    void draw_lamp_shadows(const FrameRecord& frame, const RenderScene& scene, FrameReport& report) {
        for (uint32_t lamp = 0; lamp < frame.lamp_shadow_count; ++lamp) {
            if (!lamp_shadows_.is_stale(lamp)) continue;
            FrameRecord from_lamp = lamp_shadows_.aim(frame, scene, lamp);
            do {
                triangles_.prepare(from_lamp);
                begin(from_lamp);
                lamp_shadows_.draw(recorder_, from_lamp, lamp);
                finish(report);
            } while (triangles_.grow_if_full());
            lamp_shadows_.keep(lamp);
        }
    }

    void draw_sample(const FrameRecord& frame, const RenderScene& scene, FrameReport& report) {
        begin(frame);
        environment_.update(recorder_, frame, scene.revisions().environment);
        triangles_.find_surfaces(recorder_, frame);
        triangles_.find_layers(recorder_, frame);
        shadows_.update(recorder_, frame);
        film_.find_occlusion(recorder_, frame);
        film_.shade(recorder_);
        film_.find_reflections(recorder_, frame);
        film_.resolve(recorder_);
        film_.develop(recorder_);
        finish(report);
    }

    void begin(const FrameRecord& frame) {
        recorder_.begin(frame);
        triangles_.clear_counts(recorder_);
    }

    void finish(FrameReport& report) {
        triangles_.send_counts(recorder_);

        const double start_ms =
            report.passes.empty() ? 0 : report.passes.back().start_ms + report.passes.back().milliseconds;
        for (PassTime pass : recorder_.finish()) {
            pass.start_ms += start_ms;
            pass.triangles = triangles_.triangles_in(pass.name);
            report.passes.push_back(pass);
        }
        report.drew_something |= triangles_.saw_something();
    }

    Device device_;
    Bindings bindings_{device_, sizeof(FrameRecord)};
    GpuScene scene_{device_, bindings_};
    EnvironmentPass environment_{device_};
    TrianglePasses triangles_{device_};
    ShadowPass shadows_{device_};
    LampShadows lamp_shadows_{device_};
    GpuFilm film_{device_};
    // These are last, since they wait for the GPU as they go.
    Recorder recorder_{device_, bindings_};
    Staging staging_{device_};
};

}  // namespace
}  // namespace gpu

std::unique_ptr<Renderer> make_gpu_rasteriser(const std::function<size_t(const std::vector<GpuInfo>&)>& choose) {
    gpu::Instance instance;
    const size_t index = choose(instance.gpus);
    return std::make_unique<gpu::Rasteriser>(std::move(instance), index);
}

}  // namespace candela
