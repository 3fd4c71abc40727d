#include <thread>

#include "core/text.h"
#include "player/display.h"
#include "player/interface.h"
#include "player/play/devices.h"
#include "player/play/menu.h"
#include "player/play/preferences.h"
#include "player/play/screen_text.h"
#include "player/play/sitting.h"
#include "runtime/frame_worker.h"

namespace candela::player {
namespace {

using namespace std::chrono_literals;

class PlayWindow {
public:
    PlayWindow(Sitting& sitting, const std::set<std::string>& given, const Game::Voice& voice)
        : sitting_(sitting),
          game_(sitting.game()),
          voice_(voice),
          preferences_(sitting.title()),
          window_(game_.settings().resolution, uses_gpu(game_.settings().device)),
          presenter_(presenter_for(window_, game_.settings().device)),
          worker_(presenter_.get(), game_.settings().device) {
        Settings& settings = game_.settings();
        window_.set_title(printable(sitting.title()));
        suit_mode(window_, settings, voice.complain);
        if (!window_.is_for_vulkan()) settings.device = {DeviceChoice::Kind::cpu};
        // The light is the game's, whatever preset the player has chosen.
        light_ = std::async(std::launch::async, &Sitting::find_light, &sitting, settings, Monitor{.stop = &quits_});
        preferences_.apply(settings, given);
    }
    PlayWindow(const PlayWindow&) = delete;
    PlayWindow& operator=(const PlayWindow&) = delete;
    ~PlayWindow() { quits_ = true; }

    void run() {
        while (hear_events() && !sitting_.is_over()) {
            const uvec2 size = window_.size();
            if (size.x == 0 || size.y == 0) {
                rest();
                continue;
            }
            if (!worker_.is_busy() && has_light()) start_frame(size);
            collect_frame();
            if (!presenter_->present(size, game_.settings().vsync,
                                     Interface::frame(!in_menu_, [this] { draw_overlay(); }))) {
                rest();
            } else if (!worker_.is_busy()) {
                keep_pace();
            }
        }
    }

private:
    bool hear_events() {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            Interface::hear(event);
            const bool is_key = event.type == SDL_KEYDOWN && event.key.repeat == 0;
            const SDL_Keysym& key = event.key.keysym;
            if (event.type == SDL_QUIT || (is_key && key.sym == SDLK_q && (key.mod & KMOD_CTRL) != 0)) quits_ = true;
            devices_.hear(event);
            if ((is_key && key.sym == SDLK_ESCAPE) ||
                (event.type == SDL_CONTROLLERBUTTONDOWN && event.cbutton.button == SDL_CONTROLLER_BUTTON_START)) {
                in_menu_ = !in_menu_;
                devices_.let_go();
            }
            if (in_menu_) devices_.let_go();
        }
        Window::hold_pointer(game_.is_steered() && !in_menu_);
        return !quits_;
    }

    // The game stands still meanwhile.
    void rest() {
        std::this_thread::sleep_for(100ms);
        since_step_ = {};
    }

    // A late frame is not made up for.
    void keep_pace() {
        const uint32_t cap = in_menu_ || !has_shown_ ? 60 : game_.settings().frame_cap;
        if (cap == 0) return;
        due_ = std::max(due_ + std::chrono::nanoseconds(1s) / cap, std::chrono::steady_clock::now());
        std::this_thread::sleep_until(due_);
    }

    bool has_light() {
        if (light_.valid() && light_.wait_for(0s) == std::future_status::ready) request_.light = light_.get();
        return !light_.valid();
    }

    void start_frame(uvec2 size) {
        const double seconds = std::exchange(since_step_, {}).seconds();
        // The first picture is of the scene as it was saved, and the time that it takes is no part of the game.
        if (has_shown_ && !in_menu_) {
            game_.reload_saved_scripts();
            sitting_.step(devices_.take_frame(std::min(seconds, Game::longest_step)));
        }
        const LiveView::Request last = request_;
        request_.snapshot = game_.snapshot();
        request_.time = game_.time();
        request_.settings = game_.settings();
        request_.settings.resolution = size;
        if (!request_.snapshot.cameras.empty() && request_.settings.camera == CameraSettings()) {
            request_.lens = request_.snapshot.cameras[0].camera;
            request_.world_from_view = request_.snapshot.cameras[0].world_from_view;
        } else {
            request_.world_from_view.reset();
        }
        if (request_ != last || !settled_) worker_.start({request_});
    }

    void collect_frame() {
        const std::optional<FrameWorker::Done> done = worker_.collect();
        if (!done) return;
        const LiveView::Frame frame = value_or_fail(done->frame);
        for (const std::string& warning : frame.warnings) voice_.complain(warning);
        settled_ = frame.report.settled;
        if (!std::exchange(has_shown_, true)) since_step_ = {};
    }

    void draw_overlay() {
        std::vector<ScreenText> texts(std::from_range, game_.texts());
        if (!has_shown_) texts.push_back({"Loading", vec2(0.5f), 0.05f, vec4(1)});
        if (const Warnings errors = game_.errors(); !errors.empty())
            texts.push_back({join(errors, "\n"), {0.01f, 0.99f}, 0.028f, {1, 0.5f, 0.42f, 1}});
        draw_texts(texts);
        if (!in_menu_) return;
        Settings& settings = game_.settings();
        const Settings before = settings;
        const MenuChoice choice = draw_menu(sitting_.title(), settings, !window_.is_for_vulkan());
        in_menu_ = choice == MenuChoice::none;
        if (choice == MenuChoice::quit) quits_ = true;
        if (settings == before) return;
        if (const Result<> kept = preferences_.remember(before, settings); !kept) voice_.complain(kept.error().message);
    }

    Sitting& sitting_;
    Game& game_;
    const Game::Voice& voice_;
    Preferences preferences_;
    Window window_;
    Interface interface_{window_, true};
    std::unique_ptr<Presenter> presenter_;
    FrameWorker worker_;
    InputDevices devices_;
    std::atomic<bool> quits_ = false;
    std::future<std::shared_ptr<const ProbeGrid>> light_;
    LiveView::Request request_{.subject = std::make_shared<int>()};
    bool has_shown_ = false;
    bool settled_ = false;
    bool in_menu_ = false;
    Stopwatch since_step_;
    std::chrono::steady_clock::time_point due_;
};

}  // namespace

void play_in_window(Sitting& sitting, const std::set<std::string>& given, const Game::Voice& voice) {
    PlayWindow(sitting, given, voice).run();
}

}  // namespace candela::player
