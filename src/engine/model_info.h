#pragma once

#include <string>

#include "scene/scene.h"

namespace candela {

// What an entity's model holds, as the scene shows it: counts, bounds, cameras, animations, variants and warnings.
std::string model_info_json(const Scene& scene, Entity entity);
std::string model_info_text(const Scene& scene, Entity entity);

}  // namespace candela
