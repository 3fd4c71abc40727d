#pragma once

// Rays are quickest through one BVH that has a copy of every mesh, so a tracer instances only what it must.

#include <span>
#include <unordered_set>

#include "scene/snapshot.h"

namespace candela {

// The meshes that repeat, if copies of them would make the scene far larger than its file, or would take longer to
// build than they save so many `paths`.
std::unordered_set<const Geometry*> worth_instancing(std::span<const PlacedGeometry> geometries, double paths = 1e30);

// An instance's matrix has to be inverted in floats.
bool can_instance(const dmat4& matrix);

}  // namespace candela
