#pragma once

#include "studio/window/files.h"

namespace candela::studio {

// Saves the scene, asks for a folder, and has `candela package` write the game there.
void offer_package(Editor& editor, Files& files, QWidget* window);

}  // namespace candela::studio
