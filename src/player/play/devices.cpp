#include "player/play/devices.h"

#include "core/text.h"

namespace candela::player {
namespace {

// A stick never rests quite in its middle.
constexpr double dead_zone = 0.15;

}  // namespace

void InputDevices::set_button(std::string name, bool down) {
    std::ranges::replace(name, ' ', '_');
    if (down) {
        held_.insert(name);
        next_.down.insert(name);
    } else {
        held_.erase(name);
    }
}

void InputDevices::hear(const SDL_Event& event) {
    switch (event.type) {
        case SDL_KEYDOWN:
        case SDL_KEYUP:
            if (const std::string name = lower_case(SDL_GetScancodeName(event.key.keysym.scancode)); !name.empty())
                set_button(name, event.type == SDL_KEYDOWN);
            break;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            if (event.button.button <= SDL_BUTTON_RIGHT)
                set_button(std::array{"", "mouse_left", "mouse_middle", "mouse_right"}[event.button.button],
                           event.type == SDL_MOUSEBUTTONDOWN);
            break;
        case SDL_MOUSEMOTION: {
            next_.mouse += dvec2(event.motion.xrel, event.motion.yrel);
            ivec2 size(1);
            SDL_GetWindowSize(SDL_GetWindowFromID(event.motion.windowID), &size.x, &size.y);
            next_.pointer = dvec2(event.motion.x, event.motion.y) / dvec2(glm::max(size, 1));
            break;
        }
        case SDL_MOUSEWHEEL:
            next_.wheel += event.wheel.preciseY;
            break;
        case SDL_CONTROLLERDEVICEADDED:
            // SDL_Quit() closes it.
            SDL_GameControllerOpen(event.cdevice.which);
            break;
        case SDL_CONTROLLERDEVICEREMOVED:
            let_go();
            break;
        case SDL_CONTROLLERBUTTONDOWN:
        case SDL_CONTROLLERBUTTONUP:
            if (const char* name =
                    SDL_GameControllerGetStringForButton(static_cast<SDL_GameControllerButton>(event.cbutton.button)))
                set_button(formatted("pad_{}", name), event.type == SDL_CONTROLLERBUTTONDOWN);
            break;
        case SDL_CONTROLLERAXISMOTION:
            if (const double tilt = event.caxis.value / 32767.0; event.caxis.axis < next_.axes.size())
                next_.axes[event.caxis.axis] =
                    std::copysign(std::clamp((std::abs(tilt) - dead_zone) / (1 - dead_zone), 0.0, 1.0), tilt);
            break;
        case SDL_WINDOWEVENT:
            if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) let_go();
            break;
        default:
            break;
    }
}

InputFrame InputDevices::take_frame(double seconds) {
    next_.seconds = seconds;
    next_.down.insert(held_.begin(), held_.end());
    return std::exchange(next_, {.pointer = next_.pointer, .axes = next_.axes});
}

void InputDevices::let_go() {
    held_.clear();
    next_ = {.pointer = next_.pointer};
}

}  // namespace candela::player
