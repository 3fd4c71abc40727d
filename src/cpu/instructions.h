#pragma once

#include "scene/settings.h"

namespace candela {

InstructionSet widest_instructions();

// The number of the set that the settings choose. It fails where this CPU lacks that.
size_t choose_instructions(const Settings& settings);

}  // namespace candela
