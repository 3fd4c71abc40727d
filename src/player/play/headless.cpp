#include "engine/batch/inputs.h"
#include "engine/stage.h"
#include "io/image_file.h"
#include "player/interface.h"
#include "player/play/screen_text.h"
#include "player/play/sitting.h"
#include "player/software_presenter.h"

namespace candela::player {
namespace {

// Draws a game's frames into files.
class FrameWriter {
public:
    FrameWriter(Sitting& sitting, const std::string& output)
        : pattern_(checked(output, sitting.game().settings())),
          stage_(sitting.game().settings(), Shot::Purpose::picture, 100),
          canvas_(sitting.game().settings().resolution),
          interface_(canvas_.size()),
          presenter_(make_software_presenter(canvas_, Interface::atlas())) {
        Settings settings = sitting.game().settings();
        if (stage_.renderer().is_cpu()) settings.device = {DeviceChoice::Kind::cpu};
        stage_.hold_light(sitting.find_light(settings, {}));
    }

    void write(Game& game, size_t number) {
        stage_.change(game.settings());
        stage_.show(game.snapshot(), game.time());
        stage_.draw();
        const Film film = stage_.renderer().take_film();
        presenter_->take(film.picture.empty() ? develop(film, stage_.display()) : film.picture);
        presenter_->present(canvas_.size(), false, Interface::frame(true, [&] { draw_texts(game.texts()); }));
        value_or_fail(save_image(pattern_.fill({}, number), canvas_, false));
    }

private:
    static OutputPattern checked(const std::string& output, const Settings& settings) {
        OutputPattern pattern(output);
        if (!pattern.has("frame")) fail_usage("--output needs {{frame}}");
        if (holds_radiance(value_or_fail(format_for(pattern.fill({}), settings.resolution))))
            fail_usage("--output: frames are .png, .jpg, .webp or .ppm");
        return pattern;
    }

    OutputPattern pattern_;
    Stage stage_;
    Image<Rgba8> canvas_;
    Interface interface_;
    std::unique_ptr<Presenter> presenter_;
};

}  // namespace

void play_headless(Sitting& sitting, const PlayOptions& options) {
    std::optional<FrameWriter> writer;
    if (!options.output.empty()) writer.emplace(sitting, options.output);
    while (!sitting.is_over()) {
        sitting.step({});
        if (writer && (sitting.frames() % options.every == 0 || sitting.is_over()))
            writer->write(sitting.game(), sitting.frames() - 1);
    }
}

}  // namespace candela::player
