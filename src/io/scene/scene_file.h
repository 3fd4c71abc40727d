#pragma once

// .candela files. docs/scenes.md gives the format.

#include "scene/scene.h"

namespace candela {

// By its name.
bool is_scene_file(const std::filesystem::path& path);

// Its assets are not looked for. It fails with the place and the cause.
Scene decode_scene(std::string_view text, Warnings& warnings);

// Absolute ones are for a text that will be read outside its project.
enum class AssetPaths : uint8_t { from_project, absolute };

// It fails where an entity shows a model that is only in memory.
std::string encode_scene(const Scene& scene, AssetPaths paths = AssetPaths::from_project);

// The file is the old one or the new one whatever happens, and is on the disk when this returns.
Result<> save_scene(const Scene& scene, const std::filesystem::path& path);

}  // namespace candela
