#include "player/viewer.h"

#include "core/text.h"
#include "io/file.h"
#include "player/display.h"
#include "player/input.h"
#include "player/interface.h"
#include "player/panel.h"
#include "player/shader_reloader.h"
#include "runtime/frame_worker.h"
#include "runtime/model_loader.h"
#include "scene/follower.h"

namespace candela::player {
namespace {

constexpr int idle_wait_ms = 100;
constexpr double longest_step = 0.1;  // Seconds. A stall must not throw the camera.

// ImGui takes a few frames to answer an event, and shows a tool tip only after a wait.
constexpr double alert_seconds = 1;

std::string camera_flags(const Navigator& navigator) {
    return formatted("--camera-position={} --camera-target={} --fov={:.6g}",
                     to_text(dvec3(navigator.world_from_view()[3])), to_text(navigator.target()),
                     glm::degrees(navigator.lens().vertical_fov));
}

class Viewer {
public:
    Viewer(const ModelRequest& model, const Settings& settings, const ViewerOptions& options)
        : options_(options),
          loader_(settings.threads.value_or(0)),
          window_(settings.resolution, uses_gpu(settings.device)),
          presenter_(presenter_for(window_, settings.device)),
          worker_(presenter_.get(), settings.device) {
        state_.request.settings = settings;
        suit_mode(window_, state_.request.settings, options.complain);
        if (!options.shaders.empty()) shaders_.emplace(options.shaders);
        loader_.open(model);
    }

    void run() {
        while (hear_events()) {
            const double seconds = std::min(std::exchange(clock_, {}).seconds(), longest_step);
            take_model();
            take_shaders();
            const uvec2 size = window_.size();
            shown_ = size.x > 0 && size.y > 0;
            if (!shown_) continue;
            move_on(seconds);
            follow_subject();
            if (!is_alert()) continue;
            const Overlay overlay = edit(size);
            follow_subject();
            draw();
            window_.set_title(title());
            shown_ = presenter_->present(size, state_.request.settings.vsync, overlay);
            if (!shown_) since_news_ = {};
        }
    }

private:
    [[nodiscard]] bool needs_frame() const {
        return state_.request.subject && (!settled_ || state_.request != started_ || !new_shaders_.empty());
    }

    [[nodiscard]] bool is_alert() const {
        return since_news_.seconds() < alert_seconds || worker_.is_busy() || loader_.is_loading() || needs_frame();
    }

    // It sleeps for as long as nothing is to be drawn.
    bool hear_events() {
        const int wait = !shown_ || !is_alert() ? idle_wait_ms : needs_frame() || worker_.is_busy() ? 0 : 15;
        SDL_Event event;
        for (int got = SDL_WaitEventTimeout(&event, wait); got != 0; got = SDL_PollEvent(&event)) {
            if (!is_alert()) clock_ = {};
            since_news_ = {};
            if (!handle_event(event, window_, controls_, state_)) return false;
            if (std::exchange(state_.to_copy_camera, false)) copy_camera();
        }
        if (Interface::wants_keys()) controls_.let_go();
        Window::hold_pointer(controls_.drag() == CameraControls::Drag::look);
        return true;
    }

    void copy_camera() {
        const std::string flags = camera_flags(controls_.navigator());
        SDL_SetClipboardText(flags.c_str());
        options_.say(flags);
    }

    void set_error(std::string& shown, const std::string& message) {
        if (shown == message) return;
        if (!message.empty()) options_.complain(message);
        shown = message;
        since_news_ = {};
    }

    void take_model() {
        if (const auto path = std::exchange(state_.to_open, std::nullopt))
            loader_.open(
                {*path, {.asset_roots = loader_.request().options.asset_roots}, 0, {}, {}, loader_.request().given});
        std::optional<ModelLoader::Loaded> loaded = loader_.poll();
        if (!loaded) return;
        since_news_ = {};
        set_error(state_.model_error,
                  loaded->subject ? join(loaded->subject->faults, "; ") : loaded->subject.error().message);
        if (!loaded->subject) return;
        const std::shared_ptr<Subject> old =
            std::exchange(state_.subject, std::make_shared<Subject>(std::move(*loaded->subject)));
        const Subject& subject = *state_.subject;
        for (const std::string& warning : subject.warnings) options_.complain(warning);
        LiveView::Request& request = state_.request;
        request.subject = state_.subject;
        const bool is_scene = subject.model == entt::null;
        if (is_scene || (old && old->model == entt::null))
            request.settings = settings_for(subject.scene, request.settings, loader_.request().given);
        const ModelInstance fresh = is_scene ? ModelInstance{} : *subject.scene.find<ModelInstance>(subject.model);
        state_.duration = playing_duration(subject.scene);
        state_.model.model = fresh.model;
        if (!loaded->first) return;
        // What the flags said of the camera was said of the first model.
        if (old) request.settings.camera = {};
        state_.model = fresh;
        state_.time = static_cast<float>(subject.scene.time);
        state_.reflection_probes.clear();
        state_.path = loader_.request().path;
        controls_.follow();
    }

    // Brings the request's snapshot up to date with what the panel has chosen.
    void follow_subject() {
        if (!state_.subject) return;
        Scene& scene = state_.subject->scene;
        if (const Entity entity = state_.subject->model;
            entity != entt::null && *scene.find<ModelInstance>(entity) != state_.model) {
            if (scene.find<ModelInstance>(entity)->variant != state_.model.variant) ++state_.request.lightings;
            scene.set(entity, state_.model);
            state_.duration = playing_duration(scene);
        }
        state_.request.time = scene.time = state_.time;
        state_.request.snapshot = follower_.take_snapshot(scene);
        state_.request.snapshot.reflection_probes.append_range(state_.reflection_probes);
    }

    void take_shaders() {
        const std::optional<Result<ShaderCode>> compiled = shaders_ ? shaders_->poll() : std::nullopt;
        if (!compiled) return;
        set_error(state_.shader_error, *compiled ? "" : compiled->error().message);
        for (const auto& [name, words] : compiled->value_or(ShaderCode{})) new_shaders_[name] = words;
    }

    void move_on(double seconds) {
        if (controls_.step(seconds, state_.request.settings.navigation)) since_news_ = {};
        if (!state_.playing) return;
        state_.time += static_cast<float>(seconds);
        if (state_.duration > 0 && state_.model.model) state_.time = std::fmod(state_.time, state_.duration);
    }

    // Runs the panel, and brings the request up to date with it, the window and the controls.
    Overlay edit(uvec2 size) {
        Settings& settings = state_.request.settings;
        const CameraSettings camera = settings.camera;
        const auto progress = loader_.is_loading()
                                  ? std::pair("Reading " + loader_.request().path.filename().string(), -1.0)
                                  : worker_.progress().value_or(std::pair("", -1.0));
        std::tie(state_.busy_with, state_.share_done) = progress;
        if (state_.path.empty()) state_.path = loader_.request().path;
        settings.resolution = size;
        Overlay overlay =
            Interface::frame(controls_.drag() != CameraControls::Drag::none, [&] { panel_.draw(state_); });
        if (const uvec2 asked = std::exchange(settings.resolution, size); asked != size) window_.resize(asked);
        if (std::exchange(state_.to_copy_camera, false)) copy_camera();

        const Navigator& navigator = controls_.navigator();
        if (std::exchange(state_.to_frame, false)) {
            const vec2 angles = glm::degrees(navigator.azimuth_and_elevation());
            settings.camera = {.fov = camera.fov, .azimuth = angles.x, .elevation = angles.y};
            controls_.follow();
        }
        if (std::exchange(state_.to_follow, false) || settings.camera != camera) controls_.follow();
        state_.request.world_from_view =
            controls_.is_free() ? std::optional(navigator.world_from_view()) : std::nullopt;
        state_.request.lens = controls_.is_free() ? navigator.lens() : Camera{};
        return overlay;
    }

    void draw() {
        if (!worker_.is_busy() && state_.request.subject) {
            const std::optional<dvec2> question = controls_.take_question();
            if (question || needs_frame()) {
                const dvec2 size = state_.request.settings.resolution;
                started_ = state_.request;
                worker_.start({started_, question.transform([&](dvec2 place) {
                                   return vec2(place.x * size.y / size.x, place.y);
                               }),
                               std::exchange(new_shaders_, {})});
            }
        }
        const std::optional<FrameWorker::Done> done = worker_.collect();
        if (!done) return;
        since_news_ = {};
        if (!done->frame && done->frame.error().kind == Error::Kind::lost) throw Failure(done->frame.error());
        set_error(state_.frame_error, done->frame ? "" : done->frame.error().message);
        settled_ = !done->frame || done->frame->report.settled;
        if (!done->frame) return;
        state_.frame = *done->frame;
        drawn_ = done->job.request;
        for (const std::string& warning : state_.frame.warnings) options_.complain(warning);
        if (!controls_.is_free() && !drawn_.world_from_view && controls_.drag() == CameraControls::Drag::none)
            controls_.navigator().reset(state_.frame.camera, state_.frame.focus);
        if (done->job.question) controls_.answer(done->depth);
    }

    // It names what is in the window, which may lag what was asked for.
    [[nodiscard]] std::string title() const {
        const bool loading =
            loader_.is_loading() || (drawn_.subject != state_.request.subject && state_.frame_error.empty());
        const std::string state = loading ? "loading" : drawn_.subject ? to_text(drawn_.settings.mode) : "no model";
        return formatted("{} - {} - Candela", printable(state_.path.filename().string()), state);
    }

    const ViewerOptions& options_;
    ViewerState state_;
    ModelLoader loader_;
    std::optional<ShaderReloader> shaders_;
    Window window_;
    Interface interface_{window_};
    std::unique_ptr<Presenter> presenter_;
    FrameWorker worker_;
    Panel panel_;
    CameraControls controls_;
    Follower follower_;
    LiveView::Request started_;
    LiveView::Request drawn_;
    ShaderCode new_shaders_;
    bool settled_ = true;
    bool shown_ = true;
    Stopwatch clock_;
    Stopwatch since_news_;
};

}  // namespace

Result<> view(const ModelRequest& model, const Settings& settings, const ViewerOptions& options) {
    return guarded([&] {
        value_or_fail(check_settings(settings));
        value_or_fail(guarded([&] { const MappedFile file(model.path); }, model.path.string()));
        Viewer(model, settings, options).run();
    });
}

}  // namespace candela::player
