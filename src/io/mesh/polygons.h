#pragma once

// Meshes as OBJ, PLY and 3MF have them: lists of values, and faces whose corners pick from each list.

#include "core/limits.h"
#include "io/mesh/draft.h"

namespace candela {

struct Attributes {
    std::vector<dvec3> positions;
    std::vector<vec2> uvs;
    std::vector<vec3> normals;
    std::vector<vec3> colours;
};

// Indices from 0, or `absent`.
struct Corner {
    static constexpr uint32_t absent = ~uint32_t{0};

    uint32_t position = absent;
    uint32_t uv = absent;
    uint32_t normal = absent;
    uint32_t colour = absent;

    bool operator==(const Corner&) const = default;
};

enum class Topology : uint8_t { faces, lines, points };

// Polygons, or chains of lines, or sets of points.
struct Faces {
    // Makes a face of the last corners. place() says where the file has it.
    template <class Place>
    void close(size_t size, const Place& place) {
        sizes.push_back(static_cast<uint32_t>(size));
        if (size > limits::concave_corners) places_of_largest.push_back(place());
    }

    std::vector<Corner> corners;
    std::vector<uint32_t> sizes;
    std::vector<std::string> places_of_largest;  // Of the faces that are refused if they turn out concave.
};

// A survey's coordinates lie far from 0, where floats would lose them. It gives a point among those, and else 0.
dvec3 origin_for(std::span<const dvec3> positions);

// From sRGB, which runs up to 1 or else up to 255.
void decode_colours(std::span<vec3> colours);

// Every index must be in range, and a polygon must have three corners. Corners that pick the same values become one
// vertex.
Piece make_piece(const Attributes& attributes, std::span<const Faces* const> runs, Topology topology,
                 const dvec3& origin);

}  // namespace candela
