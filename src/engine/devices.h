#pragma once

#include <memory>
#include <string>

#include "render/renderer.h"

namespace candela {

// A renderer for the settings' mode, on their device. It fails with the reason where there is none.
std::unique_ptr<Renderer> make_renderer(const Settings& settings);

// The devices and drivers here, and which modes run on them or why not, for a person to read.
std::string describe_machine();

}  // namespace candela
