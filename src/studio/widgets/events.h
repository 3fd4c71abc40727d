#pragma once

#include <QKeyEvent>
#include <QMimeData>
#include <filesystem>

namespace candela::studio {

// By its place on a US keyboard, as scripts name it. Empty for one that has no name.
std::string_view key_name(const QKeyEvent& event);

// Those that could be a scene's assets.
std::vector<std::filesystem::path> files_in(const QMimeData& dragged);

}  // namespace candela::studio
