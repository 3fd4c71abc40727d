#pragma once

#include "scene/settings.h"

namespace candela::player {

enum class MenuChoice : uint8_t { none, resume, quit };

// The player's settings screen, within a frame of an Interface. With `is_cpu`, it leaves out what only a GPU draws.
MenuChoice draw_menu(const std::string& title, Settings& settings, bool is_cpu);

}  // namespace candela::player
