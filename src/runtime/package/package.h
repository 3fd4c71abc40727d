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

// If this program is a package's, it readies the process for that and gives its scene. No other thread may have
// started.
std::optional<std::filesystem::path> enter_own_package();

}  // namespace candela
