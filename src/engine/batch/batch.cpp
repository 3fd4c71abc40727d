#include "engine/batch/batch.h"

#include <future>

#include <nlohmann/json.hpp>

#include "core/parallel.h"
#include "core/stopwatch.h"
#include "engine/batch/journal.h"
#include "engine/batch/transforms.h"
#include "engine/camera.h"
#include "engine/photographer.h"
#include "io/file.h"
#include "scene/follower.h"

namespace candela {
namespace {

// Of all that decides the pictures but a model's own files.
Digest recipe_of(const Batch& batch) {
    Digest digest = Digest().add_all(std::string_view(CANDELA_VERSION));
    Settings settings = batch.settings;
    settings.threads.reset();
    for (const BoundField& field : bind_settings(settings)) digest.add_all(field.get());
    const auto add = [&](const auto&... values) { (digest.add_all(to_text(values)), ...); };
    const auto& [path, options, time, variant, animation] = batch.request;
    const auto& [roots, scene, up, line_width, texture_memory, rules] = options;
    const auto& [turntable, views, cameras, fps, duration] = batch.series;
    add(time, variant, animation, scene, up, line_width, texture_memory, turntable, views, cameras, fps, duration);
    add(stamp_of(settings.environment.file), stamp_of(cameras));
    for (const std::filesystem::path& root : roots) add(root.string());
    for (const NodeRule& rule : rules) add(rule.pattern, rule.shows);
    return digest;
}

// One model, on its way from a file to pictures.
class ModelJob {
public:
    // It loads the model, unless there is nothing left to make.
    ModelJob(const Batch& batch, const BatchItem& item, Digest recipe)
        : batch_(batch),
          item_(item),
          journal_(journal_path(), recipe.add_all(item.model.string()).add_all(batch.transforms.fill(item).string())) {
        if (!batch.overwrite) journal_.read(item.model, batch.request.options.asset_roots);
        if (journal_.is_finished()) return;
        ModelRequest request = batch.request;
        request.path = item.model;
        with_threads(batch.settings.threads.value_or(0), [&] { entity_ = open_model(scene_, request); });
    }

    void run(Photographer& photographer, const Monitor& monitor, Outcome& outcome) {
        outcome.warnings = journal_.warnings();
        outcome.kept = journal_.count();
        if (journal_.is_finished()) {
            outcome.status = Outcome::Status::skipped;
            return;
        }
        instance_ = *scene_.find<ModelInstance>(value_or_fail(entity_));
        outcome.warnings = instance_.model->warnings;
        const std::vector<Take> takes = plan_takes(scene_, *entity_, batch_.settings, batch_.series);
        if (takes.size() > 1 && !batch_.output.has("frame") && takes[0].camera_name == takes[1].camera_name)
            fail_usage("there are several pictures from each camera, so the output needs {{frame}}");
        const Shard shard = batch_.shard;
        const size_t own = (takes.size() + shard.count - shard.index) / shard.count;
        const bool describes = !batch_.transforms.empty() && shard.index == 1;
        journal_.begin(*instance_.model, own + (describes ? 1 : 0), loaded_at_);
        if (describes && !journal_.has(batch_.transforms.fill(item_))) describe_cameras(takes, outcome);

        std::optional<size_t> begun;
        for (size_t i = shard.index - 1; i < takes.size(); i += shard.count) {
            const std::filesystem::path path = batch_.output.fill(item_, i, takes[i].camera_name);
            if (journal_.has(path)) continue;
            const Colours colours = value_or_fail(check_output(path, batch_.settings));
            value_or_fail(check_spares_sources(path, *instance_.model));
            if (const size_t first = takes[i].first; std::exchange(begun, first) != first)
                photographer.begin(batch_.settings, colours, moment_of(takes[first]));
            save(photographer.take(i == takes[i].first ? std::nullopt : std::optional(moment_of(takes[i])),
                                   {.stop = monitor.stop}),
                 path, outcome);
            if (monitor.report)
                monitor.report("pictures", static_cast<double>(outcome.written) /
                                               static_cast<double>(own + (describes ? 1 : 0) - outcome.kept));
        }
    }

private:
    [[nodiscard]] std::filesystem::path journal_path() const {
        const Digest name = Digest().add_all(batch_.output.fill(item_).string()).add(batch_.shard);
        return batch_.output.folder() / ".candela" / name.text();
    }

    Photographer::Moment moment_of(const Take& take) {
        instance_.time = take.time;
        scene_.set(*entity_, instance_);
        Photographer::Moment moment{follower_.take_snapshot(scene_), take.time, take.camera, take.light_turn};
        if (take.file_camera) moment.camera = moment.snapshot.cameras[*take.file_camera];
        if (const std::optional<float> fov = batch_.settings.camera.fov; fov && moment.camera) {
            moment.camera->camera.orthographic = false;
            moment.camera->camera.vertical_fov = glm::radians(*fov);
        }
        return moment;
    }

    void describe_cameras(std::span<const Take> takes, Outcome& outcome) {
        std::vector<FilmedPicture> pictures;
        for (const Take& take : takes) {
            const Photographer::Moment moment = moment_of(take);
            pictures.emplace_back(batch_.output.fill(item_, pictures.size(), take.camera_name),
                                  moment.camera ? *moment.camera : choose_camera(moment.snapshot, batch_.settings),
                                  take.time);
        }
        const std::filesystem::path path = batch_.transforms.fill(item_);
        value_or_fail(check_spares_sources(path, *instance_.model));
        write_transforms(path, pictures, batch_.settings.resolution);
        journal_.add(path);
        ++outcome.written;
    }

    void save(const Still& still, const std::filesystem::path& path, Outcome& outcome) {
        if (still.partial) throw Failure({"stopped; the same command goes on from here", Error::Kind::cancelled});
        value_or_fail(save_still(path, still, batch_.settings));
        journal_.add(path);
        ++outcome.written;
        if (!still.picture.empty() && !outcome.exposure) outcome.exposure = still.exposure;
        outcome.warnings.append_range(still.warnings);
        if (!still.drew_something && !std::exchange(saw_nothing_, true))
            outcome.warnings.push_back(path.string() + ": nothing is in view");
    }

    const Batch& batch_;
    const BatchItem& item_;
    std::filesystem::file_time_type loaded_at_ = std::filesystem::file_time_type::clock::now();
    Journal journal_;
    Scene scene_;
    Result<Entity> entity_;
    ModelInstance instance_;
    Follower follower_;
    bool saw_nothing_ = false;
};

}  // namespace

Result<Batch> prepare_batch(Batch batch) {
    return guarded([&] {
        const Series& series = batch.series;
        value_or_fail(colours_for(batch.output.fill(batch.items.at(0)), batch.settings));
        check_series(series, batch.settings.camera);
        if (series.any() && !batch.output.has("frame") && !batch.output.has("camera"))
            fail_usage("there are several pictures of a model, so the output needs {{frame}} or {{camera}}");
        if (batch.transforms.has("frame") || batch.transforms.has("camera"))
            fail_usage("--transforms writes one file for each model, so it can't have {{frame}} or {{camera}}");
        if (batch.items.size() == 1 && !series.any() && batch.shard.count > 1)
            fail_usage("--shard shares out models or pictures, and there is only one");
        batch.output.check_apart(batch.items);
        if (!batch.transforms.empty()) batch.transforms.check_apart(batch.items);
        value_or_fail(check_writable(batch.output.folder() / ".candela" / "journal"));
        if (batch.items.size() > 1) batch.items = share_of(batch.items, std::exchange(batch.shard, {}));
        return std::move(batch);
    });
}

std::string Outcome::json() const {
    constexpr std::array names{"done", "skipped", "failed", "crashed"};
    nlohmann::ordered_json line{{"model", model.string()},
                                {"status", names[static_cast<size_t>(status)]},
                                {"written", written},
                                {"kept", kept},
                                {"seconds", std::round(seconds * 1000) / 1000},
                                {"warnings", warnings}};
    if (exposure) line["exposure"] = std::round(*exposure * 1e4) / 1e4;
    if (status >= Status::failed) line["error"] = error.message;
    return line.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void run_batch(const Batch& batch, size_t first, size_t end, const std::function<void(const Outcome&)>& report,
               const Monitor& monitor) {
    const Digest recipe = recipe_of(batch);
    const auto load = [&](size_t index) {
        const auto work = [&batch, recipe, index] {
            return std::make_unique<ModelJob>(batch, batch.items[index], recipe);
        };
        return index < end ? std::async(std::launch::async, work) : std::future<std::unique_ptr<ModelJob>>();
    };
    Photographer photographer;
    std::future<std::unique_ptr<ModelJob>> next = load(first);
    for (size_t i = first; i < end && !monitor.stopped(); ++i) {
        const Stopwatch clock;
        Outcome outcome{batch.items[i].model};
        next.wait();
        std::future<std::unique_ptr<ModelJob>> loaded = std::exchange(next, load(i + 1));
        const Result<> result = guarded([&] {
            with_threads(batch.settings.threads.value_or(0),
                         [&] { loaded.get()->run(photographer, monitor, outcome); });
        });
        if (!result) {
            outcome.status = Outcome::Status::failed;
            outcome.error = result.error();
        }
        outcome.seconds = clock.seconds();
        report(outcome);
    }
}

}  // namespace candela
