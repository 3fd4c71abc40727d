#pragma once

#include <span>

#include "scene/settings.h"

namespace candela::player {

// A widget for each setting that `keys` names or, where it is empty, for all of them by group. A value that is refused
// changes nothing, and leaves its reason in `error`.
void edit_settings(Settings& settings, std::span<const std::string_view> keys, std::string& error);

}  // namespace candela::player
