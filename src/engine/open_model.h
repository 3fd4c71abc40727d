#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/load_options.h"
#include "scene/scene.h"

namespace candela {

struct ModelRequest {
    std::filesystem::path path;
    LoadOptions options;
    float time = 0;
    std::string variant;
    std::string animation;  // A name, a number or "none". Empty for those that go together.
};

// Loads a model file and adds an entity that shows it.
Result<Entity> open_model(Scene& scene, const ModelRequest& request);

}  // namespace candela
