#include "player/input.h"

#include "player/interface.h"

namespace candela::player {
namespace {

using Drag = CameraControls::Drag;

// By their place on the keyboard, whatever its layout.
std::optional<CameraControls::Key> flying_key(SDL_Scancode code) {
    using enum CameraControls::Key;
    constexpr std::array keys{std::pair{SDL_SCANCODE_D, right},      std::pair{SDL_SCANCODE_A, left},
                              std::pair{SDL_SCANCODE_E, up},         std::pair{SDL_SCANCODE_Q, down},
                              std::pair{SDL_SCANCODE_S, back},       std::pair{SDL_SCANCODE_W, forward},
                              std::pair{SDL_SCANCODE_LSHIFT, hurry}, std::pair{SDL_SCANCODE_RSHIFT, hurry}};
    for (const auto& [known, key] : keys) {
        if (known == code) return key;
    }
    return std::nullopt;
}

bool press_key(const SDL_Keysym& key, CameraControls& controls, ViewerState& state) {
    if ((key.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI)) != 0) return key.sym != SDLK_q || (key.mod & KMOD_CTRL) == 0;
    if (const auto flying = flying_key(key.scancode)) controls.set_key(*flying, true);
    if (key.scancode == SDL_SCANCODE_1) state.request.settings.mode = Mode::raster;
    if (key.scancode == SDL_SCANCODE_2) state.request.settings.mode = Mode::forward;
    if (key.scancode == SDL_SCANCODE_3) state.request.settings.mode = Mode::path;
    if (key.scancode == SDL_SCANCODE_4) state.request.settings.mode = Mode::hybrid;
    if (key.sym == SDLK_ESCAPE) controls.let_go();
    state.to_frame |= key.sym == SDLK_f;
    state.to_copy_camera |= key.sym == SDLK_c;
    if (key.sym == SDLK_SPACE) state.playing = !state.playing;
    if (key.sym == SDLK_h) state.shows_panel = !state.shows_panel;
    return true;
}

Drag drag_for(uint8_t button) {
    if (button == SDL_BUTTON_LEFT) return (SDL_GetModState() & KMOD_SHIFT) != 0 ? Drag::pan : Drag::orbit;
    return button == SDL_BUTTON_MIDDLE ? Drag::pan : button == SDL_BUTTON_RIGHT ? Drag::look : Drag::none;
}

}  // namespace

bool handle_event(const SDL_Event& event, const Window& window, CameraControls& controls, ViewerState& state) {
    Interface::hear(event);
    switch (event.type) {
        case SDL_KEYDOWN:
            return event.key.repeat != 0 || Interface::wants_keys() || press_key(event.key.keysym, controls, state);
        case SDL_KEYUP:
            if (const auto flying = flying_key(event.key.keysym.scancode)) controls.set_key(*flying, false);
            break;
        case SDL_MOUSEBUTTONDOWN:
            if (!Interface::wants_pointer())
                controls.begin_drag(drag_for(event.button.button), window.place_of({event.button.x, event.button.y}));
            break;
        case SDL_MOUSEBUTTONUP:
            controls.end_drag();
            break;
        case SDL_MOUSEMOTION:
            controls.move_pointer(window.place_of({event.motion.x, event.motion.y}),
                                  window.step_of({event.motion.xrel, event.motion.yrel}));
            break;
        case SDL_MOUSEWHEEL:
            if (!Interface::wants_pointer())
                controls.turn_wheel(event.wheel.preciseY, state.request.settings.navigation);
            break;
        case SDL_DROPFILE:
            state.to_open = event.drop.file;
            SDL_free(event.drop.file);
            break;
        case SDL_WINDOWEVENT:
            if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) controls.let_go();
            break;
        default:
            break;
    }
    return event.type != SDL_QUIT;
}

}  // namespace candela::player
