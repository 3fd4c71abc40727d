#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "core/digest.h"
#include "io/scene/project.h"

namespace candela {

struct ModelRequest {
    std::filesystem::path path;
    LoadOptions options;
    float time = 0;
    std::string variant;
    std::string animation;        // A name, a number or "none". Empty for those that go together.
    std::set<std::string> given;  // The keys of the settings that were asked for, which a scene's own don't replace.
};

// A model or a scene, ready to be drawn at the request's time.
struct Subject : OpenedScene {
    Settings settings;
    Entity model = entt::null;  // Where it is a model file, the one entity.
};

// Of all in a request and its settings that decides a picture, but for where its files are and what they hold.
Digest digest_of(const ModelRequest& request, Settings settings);

// Of what some files hold, wherever they are and in any order.
Digest content_of(std::span<const std::filesystem::path> files);

// Loads a model file and adds an entity that shows it.
Result<Entity> open_model(Scene& scene, const ModelRequest& request);

// A scene's missing assets are left in its `faults`.
Result<Subject> open_subject(const ModelRequest& request, const Settings& settings);

// The same, but it fails where any is.
Result<Subject> open_whole_subject(const ModelRequest& request, const Settings& settings);

// With what the scene's project, environment, clouds and fog say, but for the `given` keys.
Settings settings_for(const Scene& scene, Settings settings, const std::set<std::string>& given);

}  // namespace candela
