#pragma once

#include "studio/window/main_window.h"

namespace candela::studio {

// Opens the file in the first layout, and times what the studio adds to its frames. docs/performance.md gives the
// method. It gives the figures as JSON, and throws Failure.
std::string benchmark(Launch launch, uint32_t frames);

}  // namespace candela::studio
