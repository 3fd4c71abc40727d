#include "cpu/raster/rasteriser.h"

#include "core/parallel.h"
#include "core/profile.h"
#include "cpu/cloud_cover.h"
#include "cpu/raster/image_light.h"
#include "cpu/raster/raster_scene.h"
#include "cpu/raster/shadow_maps.h"
#include "render/raster/frame_setup.h"

namespace candela {
namespace {

using namespace shading;

// Each tile takes this many in a row, while its triangles are at hand.
constexpr uint32_t samples_a_pass = 8;

// Hammersley's set, moved so that its first point is the pixel's centre.
vec2 sample_offset(uint32_t index, uint32_t count, PixelFilter filter) {
    const vec2 u = vec2(static_cast<float>(index) / static_cast<float>(count), unit_from_reversed(index));
    return filter_offset(glm::fract(u + 0.5f + 0.5f / static_cast<float>(count)), filter);
}

template <class Pixel>
Image<Pixel> copy_of(const Pixel* pixels, uvec2 size) {
    if (pixels == nullptr) return {};
    Image<Pixel> image(size);
    std::copy_n(pixels, area(size), image.pixels().begin());
    return image;
}

class CpuRasteriser final : public Renderer {
public:
    [[nodiscard]] std::string device_name() const override { return "CPU"; }
    [[nodiscard]] bool is_cpu() const override { return true; }

    FrameReport draw(const RenderScene& scene, const Shot& shot, const Monitor& monitor) override {
        const Zone zone("draw");
        const Settings& settings = shot.settings;
        const QualityLevel level = raster_quality(shot);
        RasterJob job = scene_.prepare(scene, level.raster.lod_error > 0, monitor);
        set_up_frame(job.frame, scene, shot, level.raster);
        const bool inspects = shot.purpose == Shot::Purpose::picture && settings.show != Inspection::picture;
        const bool looks = inspects || !shot.is_lit();
        const uint32_t samples =
            looks || shot.purpose == Shot::Purpose::meter ? 1 : settings.samples.value_or(level.raster_samples);
        // Frames in which nothing changes each add one sample to the first's.
        const bool gradual = shot.live && !settings.samples && samples > 1;
        job.frame.blur = texture_blur(gradual ? 2 : samples);
        if (inspects) job.frame.size = job.frame.picture_size;

        FrameReport report;
        report.passes.reserve(16);
        PassClock clock(report);
        const Digest content = Digest().add(job.frame, scene.revisions(), shot.purpose, samples, settings.path.filter);
        const bool goes_on = std::exchange(content_, {}) == content && gradual;
        if (!goes_on) {
            job_ = job;
            begin(scene, shot, clock);
            if (looks) {
                look(scene, shot, clock);
            } else {
                shade_first(samples > 1, clock);
            }
        }
        if (!gradual || goes_on) add_samples(gradual ? done_ + 1 : samples, samples, shot, monitor, report, clock);
        if (!looks) develop(shot, clock);
        content_ = content;

        report.samples = done_;
        report.settled = !gradual || done_ == samples;
        report.drew_something = shop_.saw_something();
        report.device_bytes = shop_.arena().bytes();
        return report;
    }

    Film take_film() override {
        const uvec2 size = job_.frame.picture_size;
        if (job_.picture != nullptr) return {.picture = copy_of(job_.picture, size)};
        Film film{.lit = copy_of(job_.shown.lit, size),
                  .unlit = copy_of(job_.shown.unlit, size),
                  .depth = copy_of(job_.depths, size),
                  .sights = copy_of(job_.sights, size)};
        for (float& depth : film.depth.pixels()) depth = static_cast<float>(depth / scale_);
        return film;
    }

private:
    template <class Pixel>
    void provide(Pixel*& image, uvec2 size) {
        if (image == nullptr) image = shop_.arena().take<Pixel>(area(size)).data();
    }

    void provide(FilmLayers& film, uvec2 size) {
        provide(film.lit, size);
        if (has(job_.frame.flags, frame_has_unlit)) provide(film.unlit, size);
    }

    void run(RasterKernel::Pass RasterKernel::* pass) { shop_.run(shop_.kernel().*pass, job_, job_.frame.size); }

    // All that comes before shading.
    void begin(const RenderScene& scene, const Shot& shot, PassClock& clock) {
        RasterFrame& frame = job_.frame;
        shop_.begin(shot.settings, frame);
        done_ = 1;
        job_.faint = shot.purpose == Shot::Purpose::picture ? 0.04f / shot.display.exposure : 0;
        if (shot.is_lit() && image_light_.update(frame, scene, shop_.kernel())) clock.end_pass("environment");
        if (frame.clouds.steps > 0) {
            frame.cloud_cover = clouds_.paint(frame.clouds, scene, frame.views[0], halved(frame.size, 1));
            clock.end_pass("clouds");
        }
        shadows_.update(job_, scene, scene_.spheres(), shop_, clock);

        const auto bin = [&](Wanted wanted) {
            return bin_clusters(frame, scene_.spheres(), frame.views[0], frame.size, wanted, shop_.arena());
        };
        job_.solids = bin(Wanted::solids);
        if (has(frame.flags, frame_has_layers)) job_.layers = bin(Wanted::layers);
        clock.end_pass("bins");
        provide(job_.nearness, frame.size);
        provide(job_.numbers, frame.size);
        run(&RasterKernel::find_surfaces);
        clock.end_pass("surfaces", job_.solids.triangles);
        if (frame.occlusion_directions == 0) return;
        provide(job_.horizons, halved(frame.size, frame.occlusion_halvings));
        frame.horizons = job_.horizons;
        run(&RasterKernel::find_horizons);
        clock.end_pass("occlusion");
    }

    void look(const RenderScene& scene, const Shot& shot, PassClock& clock) {
        const Inspection show = shot.settings.show;
        scale_ = scene.space().scale;
        if (!shot.is_lit()) {
            provide(job_.depths, job_.frame.size);
            if (shot.purpose == Shot::Purpose::data) provide(job_.sights, job_.frame.size);
        } else if (show == Inspection::motion || show == Inspection::lamps) {
            fail_usage("show: only a GPU shows {}", to_text(show));
        } else {
            provide(job_.picture, job_.frame.size);
            job_.show = static_cast<uint32_t>(show);
        }
        run(&RasterKernel::look);
        clock.end_pass("inspect", job_.layers.triangles);
    }

    void shade_first(bool more_to_come, PassClock& clock) {
        const uvec2 size = job_.frame.size;
        if (has(job_.frame.flags, frame_has_refraction)) {
            provide(job_.behind, size);
            run(&RasterKernel::shade_behind);
            clock.end_pass("shade");
        }
        provide(job_.first, size);
        if (more_to_come) provide(job_.signatures, size);
        run(&RasterKernel::finish_first);
        clock.end_pass(job_.behind != nullptr ? "blend" : "shade", job_.layers.triangles);
        job_.mean = job_.first;
    }

    // Until there are `end` of `count`.
    void add_samples(uint32_t end, uint32_t count, const Shot& shot, const Monitor& monitor, FrameReport& report,
                     PassClock& clock) {
        const Settings& settings = shot.settings;
        const Stopwatch since_start;
        const uint32_t before = done_;
        for (end = std::min(end, count); done_ < end;) {
            report.stopped = monitor.stopped();
            if (report.stopped || (settings.time_limit && since_start.seconds() >= *settings.time_limit)) break;
            if (done_ == 1) {
                provide(job_.slack, job_.frame.size);
                provide(job_.mean = {}, job_.frame.size);
                run(&RasterKernel::find_contrast);
            }
            std::array<vec2, samples_a_pass> jitters;
            job_.jitters = std::span(jitters).first(std::min(end - done_, samples_a_pass));
            for (uint32_t i = 0; i < job_.jitters.size(); ++i)
                jitters[i] = sample_offset(done_ + i, count, settings.path.filter);
            job_.frame.sample_number = done_;
            run(&RasterKernel::add_samples);
            done_ += std::exchange(job_.jitters, {}).size();
            if (monitor.report && !shot.live) monitor.report("sampling", static_cast<double>(done_) / count);
        }
        if (done_ > before) clock.end_pass("antialiasing");
    }

    void develop(const Shot& shot, PassClock& clock) {
        RasterFrame& frame = job_.frame;
        const uvec2 size = frame.picture_size;
        if (frame.size == size) {
            job_.shown = job_.mean;
        } else {
            provide(job_.shown, size);
            shop_.run(shop_.kernel().enlarge, job_, size);
            clock.end_pass("upscale");
        }
        if (shot.purpose != Shot::Purpose::picture) return;
        if (const uint32_t levels = glow_levels(size, frame.display.bloom); levels > 0) {
            provide(job_.glow, {first_of_level(size, levels), 1});
            frame.glow = job_.glow;
            const auto spread = [&](uint32_t level, bool upward) {
                parallel_for(halved(size, level + 1).y,
                             [&](size_t row) { shop_.kernel().glow(job_, level, upward, row); });
            };
            for (uint32_t level = 0; level < levels; ++level) spread(level, false);
            for (uint32_t level = levels - 1; level-- > 0;) spread(level, true);
            clock.end_pass("bloom");
        }
        provide(job_.picture, size);
        shop_.run(shop_.kernel().develop, job_, size);
        clock.end_pass("develop");
    }

    RasterScene scene_;
    RasterWorkshop shop_;
    ShadowMaps shadows_;
    ImageLight image_light_;
    CloudCover clouds_;
    RasterJob job_{};
    Digest content_;     // Of the frame that the job's samples are of.
    uint32_t done_ = 0;  // How many those are.
    double scale_ = 1;
};

}  // namespace

std::unique_ptr<Renderer> make_cpu_rasteriser() { return std::make_unique<CpuRasteriser>(); }

}  // namespace candela
