#pragma once

#include "scene/geometry.h"

namespace candela {

// Gives a finished geometry the MikkTSpace tangents of one of its UV sets, and splits the vertices that need several.
// One that has tangents already stays as it is, and so does one where they are just its triangles' own.
void add_tangents(Geometry& geometry, uint32_t uv_set);

}  // namespace candela
