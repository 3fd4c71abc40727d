#pragma once

#include <cstddef>

// Input past these is refused before anything is allocated for it. docs/formats.md lists them.
namespace candela::limits {

constexpr std::size_t image_side = 32768;
constexpr std::size_t image_pixels = std::size_t{1} << 28;
constexpr std::size_t accessor_elements = std::size_t{1} << 28;
constexpr std::size_t decompressed_bytes = std::size_t{1} << 31;
constexpr std::size_t json_depth = 256;
constexpr std::size_t instances = std::size_t{1} << 24;

}  // namespace candela::limits
