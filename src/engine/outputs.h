#pragma once

// The files that stills are saved in.

#include <filesystem>

#include "engine/still.h"

namespace candela {

struct OutputFile {
    std::filesystem::path path;
    Channels channels;  // Several are the layers of an EXR file.
};

// What such a file would hold of the colour. It fails where its format can't hold the channels.
Result<Colours> colours_for(const OutputFile& file, const Settings& settings);

// It finds out before any work that a file could not be written, or would replace one of the model's own.
Result<> check_output(const std::filesystem::path& path, const Provenance& model);

Result<> save_still(const OutputFile& file, const Still& still, const Settings& settings);

// Where the names of the ids in one picture's files go. Empty if those hold none.
std::filesystem::path ids_path(std::span<const OutputFile> files);

}  // namespace candela
