#pragma once

#include "runtime/play_state.h"

namespace candela::player {

// Within a frame of an Interface that has the large fonts.
void draw_texts(std::span<const ScreenText> texts);

}  // namespace candela::player
