#pragma once

#include "player/window.h"

namespace candela::player {

// One that needs no GPU and no driver. `atlas` is the overlay's one texture.
std::unique_ptr<Presenter> make_software_presenter(const Window& window, const MipChain& atlas);

// One that presents into a picture, which must outlast it.
std::unique_ptr<Presenter> make_software_presenter(Image<Rgba8>& canvas, const MipChain& atlas);

}  // namespace candela::player
