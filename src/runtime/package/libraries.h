#pragma once

// The libraries that this program came with, and their licences. These throw Failure.

#include <filesystem>
#include <span>
#include <vector>

#include "core/error.h"

namespace candela {

// Those that it has loaded from its own environment, and not from the system.
std::vector<std::filesystem::path> own_libraries();

// A folder for each package that gave one of them or is compiled in, and a list of all.
void copy_licences(std::span<const std::filesystem::path> libraries, const std::filesystem::path& folder,
                   Warnings& warnings);

}  // namespace candela
