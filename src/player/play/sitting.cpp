#include "player/play/sitting.h"

#include "core/parallel.h"
#include "core/text.h"
#include "engine/baked_light.h"
#include "engine/outputs.h"
#include "io/file.h"

namespace candela::player {
namespace {

std::vector<InputRun> read_recording(const std::filesystem::path& path) {
    if (path.empty()) return {};
    const auto read = [&] {
        const MappedFile file(path);
        return decode_recording(as_text(file.bytes()));
    };
    return {std::from_range, value_or_fail(guarded(read, path.string())) | std::views::reverse};
}

}  // namespace

Sitting::Sitting(const ModelRequest& request, const Settings& settings, const PlayOptions& options,
                 const Game::Voice& voice)
    : options_(options),
      path_(request.path),
      to_replay_(read_recording(options.input)),
      subject_(value_or_fail(open_whole_subject(request, settings))),
      game_(subject_.scene, subject_.settings, request.given, voice) {
    for (const std::string& warning : subject_.warnings) voice.complain(warning);
    if (!options.record.empty()) value_or_fail(check_output(options.record, subject_));
}

std::shared_ptr<const ProbeGrid> Sitting::find_light(const Settings& settings, const Monitor& monitor) const {
    std::optional<ProbeGrid> kept = settings.raster.probes ? std::nullopt : load_light(path_, subject_);
    return std::make_shared<const ProbeGrid>(kept ? std::move(*kept) : bake_light(subject_, settings, monitor));
}

void Sitting::step(const InputFrame& live) {
    const InputFrame input = to_replay_.empty() ? live : to_replay_.back().frame;
    if (!to_replay_.empty() && --to_replay_.back().count == 0) to_replay_.pop_back();
    if (!options_.record.empty()) {
        if (recorded_.empty() || recorded_.back().frame != input) recorded_.emplace_back(input, 0);
        ++recorded_.back().count;
    }
    game_.step(input);
    ++frames_;
}

bool Sitting::is_over() const {
    if (game_.exit_status()) return true;
    return options_.frames ? frames_ >= *options_.frames
                           : options_.headless && !options_.input.empty() && to_replay_.empty();
}

void Sitting::save_recording() const {
    if (!options_.record.empty()) value_or_fail(write_file(options_.record, as_bytes(encode_recording(recorded_))));
}

std::string Sitting::title() const {
    const std::string& own = subject_.scene.project.title;
    return own.empty() ? path_.stem().string() : own;
}

Result<int> play(const ModelRequest& scene, const Settings& settings, const PlayOptions& options,
                 const Game::Voice& voice) {
    return guarded([&] {
        value_or_fail(check_settings(settings));
        if (!options.headless && !options.output.empty()) fail_usage("--output goes with --headless");
        if (options.headless && options.input.empty() && !options.frames)
            fail_usage("--headless needs --input or --frames, so that it ends");
        Sitting sitting(scene, settings, options, voice);
        const Result<> played = guarded([&] {
            with_threads(settings.threads.value_or(0), [&] {
                options.headless ? play_headless(sitting, options) : play_in_window(sitting, scene.given, voice);
            });
        });
        if (sitting.frames() > 0) sitting.save_recording();
        value_or_fail(played);
        if (const size_t errors = sitting.game().errors().size(); errors > 0 && options.headless)
            fail("{} of the scripts stopped with an error", errors);
        return sitting.game().exit_status().value_or(0);
    });
}

}  // namespace candela::player
