#pragma once

#include "engine/open_model.h"
#include "render/renderer.h"

namespace candela {

struct Package {
    std::filesystem::path program;
    size_t bytes = 0;
    Warnings warnings;
};

// Writes a folder that plays a scene with a copy of this program. It replaces only an earlier package's own files, and
// only once the new ones are whole.
Result<Package> write_package(const ModelRequest& scene, const Settings& settings, const std::filesystem::path& folder,
                              const Monitor& monitor = {});

// The scene beside this program, if it is a package's.
std::optional<std::filesystem::path> own_packaged_scene();

}  // namespace candela
