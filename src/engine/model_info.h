#pragma once

#include <string>

#include "engine/open_model.h"

namespace candela {

// What a model or a scene holds: counts, bounds, cameras, animations, variants and warnings.
std::string model_info_json(const Subject& subject);
std::string model_info_text(const Subject& subject);

}  // namespace candela
