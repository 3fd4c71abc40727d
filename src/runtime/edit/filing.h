#pragma once

// What an editor does with files. Each works in the background, and can be cancelled.

#include "runtime/edit/edits.h"

namespace candela {

using Then = std::function<void(const Result<>&)>;

void open_in(Editor& editor, const std::filesystem::path& path, Then then);
void recover_in(Editor& editor, const LeftWork& work, Then then);

// The file's folder becomes the project, and assets that lie outside it are copied in.
void save_in(Editor& editor, const std::filesystem::path& path, Then then);

// `use` gets the file as an asset, within one step of the history. Once the scene has a file, one from outside its
// project is copied in.
void import_file(Editor& editor, const std::filesystem::path& file, std::function<void(const Asset&)> use);

// A model becomes an entity at `place`, a script goes to `entity` or else to a new one, and a map lights the scene.
void place_file(Editor& editor, const std::filesystem::path& file, const dvec3& place, Entity entity);

// To the selected entities' field.
void assign_file(Editor& editor, const FieldRef& ref, const std::filesystem::path& file);

// Those that the scene's assets are read from.
std::vector<std::filesystem::path> asset_files(Editor& editor);

// Reads again each asset whose files have been saved since.
void refresh_assets(Editor& editor);

}  // namespace candela
