#pragma once

#include "scene/settings.h"

namespace candela {

InstructionSet widest_instructions();

}  // namespace candela
