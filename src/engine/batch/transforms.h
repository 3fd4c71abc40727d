#pragma once

// NeRF's transforms.json. docs/batches.md describes it.

#include <filesystem>

#include "io/file.h"
#include "scene/snapshot.h"

namespace candela {

// These fail with the place and the cause.
std::vector<PlacedCamera> parse_transforms(Bytes bytes);
std::vector<PlacedCamera> read_transforms(const std::filesystem::path& path);

struct FilmedPicture {
    std::filesystem::path path;
    PlacedCamera camera;
    double time;
};

void write_transforms(const std::filesystem::path& path, std::span<const FilmedPicture> pictures, uvec2 size);

}  // namespace candela
