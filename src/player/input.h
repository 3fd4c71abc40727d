#pragma once

#include "player/viewer_state.h"
#include "player/window.h"
#include "runtime/camera_controls.h"

namespace candela::player {

// Gives an event to the overlay and, unless that takes it, to the camera or the viewer. It gives false for one that
// asks to quit.
bool handle_event(const SDL_Event& event, const Window& window, CameraControls& controls, ViewerState& state);

}  // namespace candela::player
