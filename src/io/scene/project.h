#pragma once

// A scene with the files of its project, which is the folder that holds it.

#include "io/load_options.h"
#include "scene/scene.h"

namespace candela {

struct OpenedScene : Provenance {
    Scene scene;
    Warnings faults;  // Each is an asset in use that is missing or can't be read. The scene keeps it.
};

// It finds every asset, wherever in the project it has gone, and loads the models that are in use.
Result<OpenedScene> open_scene(const std::filesystem::path& path, const LoadOptions& options = {});

// A file in a project, ready for Scene::set_asset(). A model is loaded.
Result<Asset> import_asset(const std::filesystem::path& project, const std::filesystem::path& file,
                           const LoadOptions& options = {});

// Where a package has its scene.
inline const std::filesystem::path packaged_scene = "game/main.candela";

}  // namespace candela
