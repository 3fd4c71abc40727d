#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "scene/scene.h"

namespace candela {

struct ModelRequest {
    std::filesystem::path path;
    std::vector<std::filesystem::path> asset_roots;
    float time = 0;
    std::string variant;
};

// Loads a model file and adds an entity that shows it.
Result<Entity> open_model(Scene& scene, const ModelRequest& request);

}  // namespace candela
