#pragma once

#include <string>
#include <vector>

#include "io/mesh/polygons.h"

namespace candela::obj {

// Faces that follow each other. What it does not state is as in the run before.
struct Run {
    std::optional<std::string> object;
    std::optional<std::string> group;
    std::optional<std::string> material;
    std::optional<uint32_t> smoothing_group;  // 0 is flat.
    Topology topology = Topology::faces;
    Faces faces;
};

// What an OBJ file says. Every index is in range. Colours are as the file gives them, and no corner has one yet.
struct Statements {
    Attributes attributes;
    std::vector<Run> runs;
    std::vector<std::string> libraries;
};

// The text is parsed in parallel, in parts of about `part_bytes`, which make no difference to the result.
Statements parse_statements(std::string_view text, size_t part_bytes = size_t{1} << 20);

}  // namespace candela::obj
