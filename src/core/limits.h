#pragma once

#include <cstddef>

// Input past these is refused before anything is allocated for it. docs/formats.md lists them.
namespace candela::limits {

constexpr std::size_t image_side = 32768;
constexpr std::size_t image_pixels = std::size_t{1} << 28;
constexpr std::size_t accessor_elements = std::size_t{1} << 28;
constexpr std::size_t unbacked_elements = std::size_t{1} << 20;
constexpr std::size_t decompressed_bytes = std::size_t{1} << 31;
constexpr std::size_t nesting = 256;                    // Of JSON, XML and 3MF components.
constexpr std::size_t elements = std::size_t{1} << 31;  // Vertices, corners or faces in a file of polygons.
constexpr std::size_t strokes = std::size_t{1} << 28;   // Points and lines.
constexpr std::size_t concave_corners = std::size_t{1} << 16;
constexpr std::size_t placed_components = std::size_t{1} << 21;
constexpr std::size_t pictures = 1000000;  // Of one model.
constexpr std::size_t entities = 1000000;
constexpr std::size_t shards = 1000000;
constexpr std::size_t instances = std::size_t{1} << 24;

}  // namespace candela::limits
