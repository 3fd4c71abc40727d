#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/math.h"

namespace candela {

struct Welded {
    std::vector<uint32_t> numbers;  // For each corner, its vertex.
    std::vector<uint32_t> sources;  // For each vertex, a corner that has it.
};

// Joins the corners that have one position and are `alike`. It looks only
// within runs whose table fits in the CPU's cache, so its time is linear, and a vertex that two runs share stays two.
Welded weld(std::span<const vec3> positions, const std::function<bool(size_t, size_t)>& alike);

}  // namespace candela
