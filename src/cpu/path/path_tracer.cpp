#include "cpu/path/path_tracer.h"

#include <algorithm>
#include <mutex>
#include <numeric>

#include "core/parallel.h"
#include "core/profile.h"
#include "cpu/path/accumulator.h"
#include "cpu/path/tracer.h"

namespace candela {
namespace {

constexpr uint32_t samples_per_wave = Wave::capacity / Accumulator::block_pixels;

// Adaptive sampling trusts no estimate of noise from fewer.
constexpr uint32_t min_adaptive_samples = 16;

// How many samples each pixel gets.
struct Budget {
    uint32_t most;
    std::optional<float> noise;  // A block stops early once it is this clean.

    explicit Budget(const Shot& shot) : most(shot.settings.samples.value_or(0)) {
        if (shot.purpose == Shot::Purpose::depth) most = 1;
        if (most > 0) return;
        const QualityLevel level = quality_level(shot.settings);
        most = level.max_samples;
        noise = level.noise;
    }

    // About how many more a block will take after `done`.
    [[nodiscard]] double left(const Accumulator& film, uint32_t block, uint32_t done) const {
        if (!noise || done < 4) return most - done;
        const double needed = done * shading::square(film.noise(block) / *noise);
        return std::max(0.0, std::min<double>(std::max<double>(needed, min_adaptive_samples), most) - done);
    }
};

// Reports the share of the samples that are done, from whichever thread finishes some.
class Progress {
public:
    explicit Progress(const Monitor& monitor, std::optional<float> time_limit)
        : monitor_(monitor), time_limit_(time_limit) {}

    void expect(double samples) { left_ = samples; }
    [[nodiscard]] bool out_of_time() const { return time_limit_ && clock_.seconds() >= *time_limit_; }

    void add(double samples) {
        if (!monitor_.report) return;
        const std::scoped_lock lock(mutex_);
        done_ += samples;
        left_ = std::max(left_ - samples, 0.0);
        const double of_time = time_limit_ ? clock_.seconds() / std::max(*time_limit_, 1e-6f) : 0;
        monitor_.report("sampling", std::min(std::max(done_ / (done_ + left_), of_time), 1.0));
    }

private:
    const Monitor& monitor_;
    std::optional<float> time_limit_;
    Stopwatch clock_;
    std::mutex mutex_;
    double done_ = 0;
    double left_ = 0;
};

class PathTracer final : public Renderer {
public:
    [[nodiscard]] std::string device_name() const override { return "CPU"; }

    FrameReport draw(const RenderScene& scene, const Shot& shot, const Monitor& monitor) override {
        const Settings& settings = shot.settings;
        const Budget budget(shot);
        const TraceJob job = make_job(scene, shot, budget);
        Accumulator film(settings.resolution,
                         {.unlit = scene.materials().any_has(shading::material_unlit),
                          .guides = job.guides,
                          .noise = budget.noise.has_value()},
                         shot.display.exposure);

        const Stopwatch clock;
        FrameReport report = sample(job, budget, settings, monitor, film);
        report.passes.push_back({.name = "trace", .milliseconds = clock.milliseconds()});
        film_ = film.take_film();
        if (job.depth_only) film_ = depth_film(film_.lit, scene.space().scale);
        return report;
    }

    Film take_film() override { return std::move(film_); }

private:
    TraceJob make_job(const RenderScene& scene, const Shot& shot, const Budget& budget) {
        const Settings& settings = shot.settings;
        TraceJob job = tracer_.prepare(scene, shot);
        job.depth_only = shot.purpose == Shot::Purpose::depth;
        job.matte = shot.purpose == Shot::Purpose::meter;
        job.exposure = shot.display.exposure;
        // Each sample filters only its own share of the pixel, so the blur vanishes as samples are added.
        job.blur =
            1 / std::sqrt(static_cast<float>(settings.samples.value_or(std::min(budget.most, min_adaptive_samples))));
        job.tent = !job.depth_only && settings.path.filter == PixelFilter::tent;
        job.show_environment = settings.background.kind == Background::Kind::environment;
        job.guides = settings.denoise && !job.depth_only && !job.matte;
        if (!job.matte && (!settings.samples || settings.denoise)) {
            job.min_roughness = regularised_roughness;
            job.max_indirect = 32 / job.exposure;
        }
        return job;
    }

    // Rounds over the whole picture, so that it is even whenever it is stopped. The waves of a round depend only on
    // earlier rounds, so the result is the same on any number of threads.
    FrameReport sample(const TraceJob& job, const Budget& budget, const Settings& settings, const Monitor& monitor,
                       Accumulator& film) {
        const Zone zone("sample");

        Progress progress(monitor, settings.time_limit);
        std::atomic<bool> hit_something = false;
        std::vector<uint32_t> blocks(film.block_count());
        std::ranges::iota(blocks, 0);
        std::vector<double> left(blocks.size(), budget.most);

        for (uint32_t done = 0; !blocks.empty();) {
            const uint32_t count = std::min({std::max(done, 1u), samples_per_wave, budget.most - done});
            const auto must_stop = [&] { return monitor.stopped() || (done > 0 && progress.out_of_time()); };
            if (must_stop()) break;
            progress.expect(std::accumulate(left.begin(), left.end(), 0.0));
            parallel_runs(blocks.size(), samples_per_wave / count, [&](size_t first, size_t end) {
                if (must_stop()) return;
                Wave& wave = tracer_.wave();
                const std::span own = std::span(blocks).subspan(first, end - first);
                film.start(own, count, wave);
                tracer_.trace(job, wave);
                film.add(own, count, wave);
                for (const uint32_t block : own) left[block] = budget.left(film, block, done + count);
                if (wave.hit_something && !hit_something) hit_something = true;
                progress.add(static_cast<double>(own.size() * count));
            });
            done += count;
            std::erase_if(blocks, [&](uint32_t block) { return left[block] <= 0; });
        }
        return {.samples = film.mean_samples(),
                .stopped = monitor.stopped() && !blocks.empty(),
                .drew_something = hit_something};
    }

    Tracer tracer_;
    Film film_;
};

}  // namespace

std::unique_ptr<Renderer> make_cpu_path_tracer() { return std::make_unique<PathTracer>(); }

}  // namespace candela
