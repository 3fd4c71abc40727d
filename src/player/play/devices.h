#pragma once

#include "player/window.h"
#include "runtime/input_frame.h"

namespace candela::player {

// The keyboard, the mouse and any gamepads, from SDL's events to a game's input.
class InputDevices {
public:
    InputDevices() { SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); }

    void hear(const SDL_Event& event);

    // A press that came and went since the last frame is down in this one.
    InputFrame take_frame(double seconds);

    // For when something else takes the input, and no release will come.
    void let_go();

private:
    void set_button(std::string name, bool down);

    std::set<std::string> held_;
    InputFrame next_;
};

}  // namespace candela::player
