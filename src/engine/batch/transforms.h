#pragma once

// NeRF's transforms.json. docs/batches.md describes it.

#include <filesystem>

#include "scene/snapshot.h"

namespace candela {

// It fails with the place and the cause.
std::vector<PlacedCamera> read_transforms(const std::filesystem::path& path);

struct FilmedPicture {
    std::filesystem::path path;
    PlacedCamera camera;
    double time;
};

void write_transforms(const std::filesystem::path& path, std::span<const FilmedPicture> pictures, uvec2 size);

}  // namespace candela
