#pragma once

#include "cli/arguments.h"

namespace candela::cli {

// The commands that write pictures. They throw Failure.
void render(Arguments arguments);
void merge(const Arguments& arguments);

}  // namespace candela::cli
