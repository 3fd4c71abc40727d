#pragma once

#include <filesystem>
#include <memory>
#include <span>

#include "scene/model.h"

namespace candela {

// By its name.
bool is_model_file(const std::filesystem::path& path);

// Reads a glTF, GLB or OBJ file. `asset_roots` are further folders that it may refer to.
Result<std::shared_ptr<const Model>> load_model(const std::filesystem::path& path,
                                                std::span<const std::filesystem::path> asset_roots = {});

}  // namespace candela
