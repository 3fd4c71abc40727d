#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/digest.h"
#include "io/load_options.h"
#include "scene/scene.h"
#include "scene/settings.h"

namespace candela {

struct ModelRequest {
    std::filesystem::path path;
    LoadOptions options;
    float time = 0;
    std::string variant;
    std::string animation;  // A name, a number or "none". Empty for those that go together.
};

// Of all in a request and its settings that decides a picture, but for where its files are and what they hold.
Digest digest_of(const ModelRequest& request, Settings settings);

// Loads a model file and adds an entity that shows it.
Result<Entity> open_model(Scene& scene, const ModelRequest& request);

}  // namespace candela
