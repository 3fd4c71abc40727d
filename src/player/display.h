#pragma once

// What a window is drawn by.

#include "player/window.h"
#include "scene/settings.h"

namespace candela::player {

// Whether a GPU is to draw, or at least to show what the CPU does.
bool uses_gpu(const DeviceChoice& choice);

// There must be an Interface.
std::unique_ptr<Presenter> presenter_for(const Window& window, const DeviceChoice& choice);

// A mode that needs a GPU becomes raster in a window that has none.
void suit_mode(const Window& window, Settings& settings, const std::function<void(const std::string&)>& complain);

}  // namespace candela::player
