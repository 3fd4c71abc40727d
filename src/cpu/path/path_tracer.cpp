#include "cpu/path/path_tracer.h"

#include <algorithm>
#include <mutex>
#include <numeric>

#include "core/parallel.h"
#include "core/profile.h"
#include "cpu/cloud_cover.h"
#include "cpu/path/accumulator.h"
#include "cpu/path/guide.h"
#include "cpu/path/tracer.h"

namespace candela {
namespace {

static_assert(Wave::capacity == size_t{SampleRounds::most_samples} * shading::block_pixels);

class PathTracer final : public Renderer {
public:
    [[nodiscard]] std::string device_name() const override { return "CPU"; }
    [[nodiscard]] bool is_cpu() const override { return true; }

    FrameReport draw(const RenderScene& scene, const Shot& shot, const Monitor& monitor) override {
        TraceJob job = tracer_.prepare(scene, shot);
        ground_.update(scene, job);
        job.ground_lights = ground_.directions().data();
        add_clouds(job, scene, shot);

        Accumulator film(job, scene.materials().any_has(shading::material_unlit));
        const Stopwatch clock;
        FrameReport report = sample(job, shot, monitor, film);
        report.passes.push_back({.name = "trace", .milliseconds = clock.milliseconds()});
        film_ = film.take_film();
        if (shot.purpose == Shot::Purpose::depth) film_ = depth_film(film_.lit, scene.space().scale);
        return report;
    }

    Film take_film() override { return std::move(film_); }

private:
    void add_clouds(TraceJob& job, const RenderScene& scene, const Shot& shot) {
        const shading::CloudRecord clouds = traced_clouds(scene, shot);
        if (clouds.steps == 0) return;
        job.cloud_size = (shot.settings.resolution + 1u) / 2u;
        job.cloud_cover = clouds_.paint(clouds, scene, job.view, job.cloud_size);
    }

    FrameReport sample(TraceJob& job, const Shot& shot, const Monitor& monitor, Accumulator& film) {
        const Zone zone("sample");
        std::atomic<bool> hit_something = false;
        SampleRounds rounds(shot, monitor);
        PathGuide guide(shot, job);
        while (rounds.begin_round()) {
            guide.begin_round(rounds, job);
            parallel_runs(rounds.blocks().size(), SampleRounds::most_samples / rounds.count(),
                          [&](size_t first, size_t end) {
                              if (rounds.must_stop()) return;
                              Wave& wave = tracer_.wave();
                              const std::span own = rounds.blocks().subspan(first, end - first);
                              film.start(own, rounds, wave);
                              tracer_.trace(job, wave);
                              film.add(own, rounds, wave);
                              if (traces(job, shading::tracing_lessons)) guide.count(wave);
                              if (wave.hit_something && !hit_something) hit_something = true;
                              rounds.finish(own, [&](uint32_t block) { return film.variance(block); });
                          });
        }
        FrameReport report{.drew_something = hit_something};
        rounds.fill_in(report);
        return report;
    }

    Tracer tracer_;
    GroundLight ground_;
    CloudCover clouds_;
    Film film_;
};

}  // namespace

std::unique_ptr<Renderer> make_cpu_path_tracer() { return std::make_unique<PathTracer>(); }

}  // namespace candela
