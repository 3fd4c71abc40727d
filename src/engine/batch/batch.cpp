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
    Digest digest = digest_of(batch.request, batch.settings);
    const auto add = [&](const auto&... values) { (digest.add_all(to_text(values)), ...); };
    const auto& [turntable, views, cameras, fps, duration] = batch.series;
    const std::string& environment = batch.settings.environment.file;
    add(turntable, views, cameras, fps, duration, stamp_of(cameras), environment, stamp_of(environment));
    for (const std::filesystem::path& root : batch.request.options.asset_roots) add(root.string());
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
        opened_ = open_whole_subject(request, batch.settings);
    }

    void run(Photographer& photographer, const Monitor& monitor, Outcome& outcome) {
        outcome.warnings = journal_.warnings();
        outcome.kept = journal_.count();
        if (journal_.is_finished()) {
            outcome.status = Outcome::Status::skipped;
            return;
        }
        subject_ = value_or_fail(std::move(opened_));
        outcome.warnings = subject_.warnings;
        const std::vector<Take> takes = plan_takes(subject_.scene, subject_.settings, batch_.series);
        if (takes.size() > 1 && !batch_.output.has("frame") && takes[0].camera_name == takes[1].camera_name)
            fail_usage("there are several pictures from each camera, so the output needs {{frame}}");
        const Shard shard = batch_.shard;
        const size_t own = (takes.size() + shard.count - shard.index) / shard.count;
        const std::vector<OutputFile> first_files = files_of(takes, 0);
        // The first shard writes the files that describe all the pictures.
        const std::filesystem::path cameras = shard.index == 1 ? batch_.transforms.fill(item_) : "";
        const std::filesystem::path ids = shard.index == 1 ? ids_path(first_files) : "";
        const size_t count = own * first_files.size() + (cameras.empty() ? 0 : 1) + (ids.empty() ? 0 : 1);
        journal_.begin(subject_, count, loaded_at_);
        write_once(cameras, outcome, [&] { describe_cameras(cameras, takes); });
        write_once(ids, outcome, [&] { value_or_fail(write_file(ids, as_bytes(describe_ids(subject_.scene)))); });

        const Colours colours = value_or_fail(colours_for(first_files[0], subject_.settings));
        std::optional<size_t> begun;
        for (size_t i = shard.index - 1; i < takes.size(); i += shard.count) {
            const std::vector<OutputFile> files = files_of(takes, i);
            if (std::ranges::all_of(files, [&](const OutputFile& file) { return journal_.has(file.path); })) continue;
            for (const OutputFile& file : files) value_or_fail(check_output(file.path, subject_));
            if (const size_t first = takes[i].first; std::exchange(begun, first) != first)
                photographer.begin(subject_.settings, colours, moment_of(takes[first]));
            save(photographer.take(i == takes[i].first ? std::nullopt : std::optional(moment_of(takes[i])),
                                   {.stop = monitor.stop}),
                 files, outcome);
            if (monitor.report)
                monitor.report("pictures",
                               static_cast<double>(outcome.written) / static_cast<double>(count - outcome.kept));
        }
    }

private:
    [[nodiscard]] std::filesystem::path journal_path() const {
        const Digest name = Digest().add_all(batch_.output.fill(item_).string()).add(batch_.shard);
        return batch_.output.folder() / ".candela" / name.text();
    }

    [[nodiscard]] std::vector<OutputFile> files_of(std::span<const Take> takes, size_t index) const {
        return batch_.output.files(subject_.settings.channel, item_, index, takes[index].camera_name);
    }

    // Empty for the one that the settings describe.
    [[nodiscard]] std::optional<PlacedCamera> camera_of(const Take& take, const Snapshot& snapshot) const {
        std::optional<PlacedCamera> camera = take.file_camera ? snapshot.cameras[*take.file_camera] : take.camera;
        if (const std::optional<float> fov = subject_.settings.camera.fov; fov && camera) {
            camera->camera.orthographic = false;
            camera->camera.vertical_fov = glm::radians(*fov);
        }
        return camera;
    }

    Photographer::Moment moment_of(const Take& take) {
        subject_.scene.time = take.time;
        Photographer::Moment moment{follower_.take_snapshot(subject_.scene), take.time, {}, take.light_turn};
        moment.camera = camera_of(take, moment.snapshot);
        if (!subject_.settings.channel.has(OutputChannel::motion)) return moment;
        const Series& series = batch_.series;
        const float seconds = series.fps         ? static_cast<float>(1 / *series.fps)
                              : series.turntable ? 0
                                                 : usual_frame_seconds;
        moment.earlier.snapshot = earlier_follower_.take_snapshot(subject_.scene, seconds);
        moment.earlier.camera = take.earlier_camera ? take.earlier_camera : camera_of(take, moment.earlier.snapshot);
        return moment;
    }

    template <class Write>
    void write_once(const std::filesystem::path& path, Outcome& outcome, const Write& write) {
        if (path.empty() || journal_.has(path)) return;
        value_or_fail(check_output(path, subject_));
        write();
        journal_.add(path);
        ++outcome.written;
    }

    void describe_cameras(const std::filesystem::path& path, std::span<const Take> takes) {
        std::vector<FilmedPicture> pictures;
        for (const Take& take : takes) {
            const Photographer::Moment moment = moment_of(take);
            pictures.emplace_back(files_of(takes, pictures.size())[0].path,
                                  moment.camera ? *moment.camera : choose_camera(moment.snapshot, subject_.settings),
                                  take.time);
        }
        write_transforms(path, pictures, subject_.settings.resolution);
    }

    void save(const Still& still, std::span<const OutputFile> files, Outcome& outcome) {
        if (still.partial) throw Failure(stopped_batch);
        for (const OutputFile& file : files) {
            if (journal_.has(file.path)) continue;
            value_or_fail(save_still(file, still, subject_.settings));
            journal_.add(file.path);
            ++outcome.written;
        }
        if (!still.picture.empty() && !outcome.exposure) outcome.exposure = still.exposure;
        outcome.warnings.append_range(still.warnings);
        if (!still.drew_something && !std::exchange(saw_nothing_, true))
            outcome.warnings.push_back(files[0].path.string() + ": nothing is in view");
    }

    const Batch& batch_;
    const BatchItem& item_;
    std::filesystem::file_time_type loaded_at_ = std::filesystem::file_time_type::clock::now();
    Journal journal_;
    Result<Subject> opened_;
    Subject subject_;
    Follower follower_;
    Follower earlier_follower_;
    bool saw_nothing_ = false;
};

}  // namespace

Result<Batch> prepare_batch(Batch batch) {
    return guarded([&] {
        const Series& series = batch.series;
        for (const OutputFile& file : batch.output.files(batch.settings.channel, batch.items.at(0)))
            value_or_fail(colours_for(file, batch.settings));
        check_series(series, batch.settings.camera);
        if (series.any() && !batch.output.has("frame") && !batch.output.has("camera"))
            fail_usage("there are several pictures of a model, so the output needs {{frame}} or {{camera}}");
        if (batch.transforms.has("frame") || batch.transforms.has("camera") || batch.transforms.has("channel"))
            fail_usage("--transforms writes one file for each model, so it can have only {{name}} or {{path}}");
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
