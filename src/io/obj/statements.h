#pragma once

#include <string>
#include <vector>

#include "core/math.h"

namespace candela::obj {

// Indices from 0, or `absent`.
struct Corner {
    static constexpr uint32_t absent = ~uint32_t{0};
    uint32_t position = absent;
    uint32_t uv = absent;
    uint32_t normal = absent;
};

struct Face {
    size_t first_corner;
    uint32_t corner_count;
    uint32_t smoothing_group;  // 0 is flat.
};

// Faces that share a material.
struct Part {
    std::string material;
    std::vector<Face> faces;
};

// What an OBJ file says. Every index is in range.
struct Statements {
    std::vector<dvec3> positions;
    std::vector<vec3> colours;  // Empty, or one for each position, as the file gives them.
    std::vector<vec2> uvs;
    std::vector<vec3> normals;
    std::vector<Corner> corners;
    std::vector<Part> parts;
    std::vector<std::string> libraries;
    size_t points_and_lines = 0;
};

Statements parse_statements(std::string_view text);

}  // namespace candela::obj
