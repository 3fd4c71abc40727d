#include "engine/benchmark.h"

#include "core/parallel.h"
#include "core/profile.h"
#include "engine/stage.h"
#include "engine/summary.h"
#include "engine/trace.h"
#include "io/image_file.h"
#include "scene/follower.h"

namespace candela {
namespace {

using Json = nlohmann::ordered_json;

Snapshot with_suns_turned(Snapshot snapshot, double degrees) {
    const dquat turn = glm::angleAxis(glm::radians(degrees), dvec3(0, 1, 0));
    for (PlacedLight& placed : snapshot.lights) {
        if (placed.light.kind == Light::Kind::sun) placed.direction = turn * placed.direction;
    }
    return snapshot;
}

std::string benchmark(Scene& scene, Settings& settings, const BenchmarkPlan& plan, const std::filesystem::path& folder,
                      const Monitor& monitor) {
    const std::optional<Json> earlier = plan.earlier.empty() ? std::nullopt : std::optional(read_summary(plan.earlier));
    const Profile profile;
    const double start = scene.time;
    Stage stage(settings, Shot::Purpose::picture, std::max(plan.warm_up + plan.frames, 2u));
    Follower follower;
    std::vector<TimedFrame> frames;
    bool drew_something = false;
    for (uint32_t i = 0; i < plan.warm_up + plan.frames; ++i) {
        if (monitor.stopped()) throw Failure({"stopped before the last frame", Error::Kind::cancelled});
        if (monitor.report) monitor.report("drawing", static_cast<double>(i) / (plan.warm_up + plan.frames));
        const Zone zone(i < plan.warm_up ? "warm-up" : "frame");
        const Stopwatch clock;
        const double seconds = (i < plan.warm_up ? i : i - plan.warm_up) * plan.step;
        scene.time = start + seconds;
        stage.show(with_suns_turned(follower.take_snapshot(scene), plan.sun_speed * seconds), scene.time, {},
                   i == 0 ? monitor : Monitor{});
        FrameReport report = stage.draw();
        if (i < plan.warm_up) continue;
        drew_something |= report.drew_something;
        frames.push_back({profile.now_ms(), clock.milliseconds(), std::move(report)});
    }
    scene.time = start;
    if (!drew_something) fail("nothing was in view in any frame, so the times mean nothing");

    Json summary{{"device", stage.renderer().device_name()}};
    summary.update(summarise(frames));
    summary["exposure"] = stage.exposure();
    summary["sun_speed"] = plan.sun_speed;
    std::string warnings;
    for (const std::string& warning : stage.take_warnings()) {
        summary["warnings"].push_back(warning);
        warnings += formatted("warning: {}\n", warning);
    }
    for (const BoundField& field : bind_settings(settings)) summary["settings"][field.key] = field.get();

    const Film film = stage.renderer().take_film();
    value_or_fail(save_image(folder / "last_frame.png",
                             film.picture.empty() ? develop(film, stage.display()) : film.picture, true));
    value_or_fail(save_trace(folder / "trace.json", profile.spans(), frames));
    value_or_fail(write_file(folder / "summary.json",
                             as_bytes(summary.dump(2, ' ', false, Json::error_handler_t::replace) + "\n")));
    return warnings + as_table(summary) + (earlier ? what_changed(*earlier, summary) : "");
}

}  // namespace

Result<std::string> run_benchmark(Scene& scene, Settings settings, const BenchmarkPlan& plan,
                                  const std::filesystem::path& folder, const Monitor& monitor) {
    return guarded([&] {
        if (plan.frames == 0) fail_usage("frames: a benchmark needs at least one");
        value_or_fail(check_writable(folder / "summary.json"));
        settings.samples = settings.samples.value_or(1);

        std::string table;
        with_threads(settings.threads.value_or(0), [&] { table = benchmark(scene, settings, plan, folder, monitor); });
        return table;
    });
}

}  // namespace candela
