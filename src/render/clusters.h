#pragma once

#include <vector>

#include "scene/geometry.h"
#include "shading/scalar.h"

namespace candela {

// A mesh's triangles, ordered so that each run of shading::cluster_triangles lies close together.
struct Clusters {
    std::vector<uvec3> triangles;
    std::vector<shading::ClusterRecord> bounds;
};

Clusters make_clusters(std::span<const Vertex> vertices, std::span<const uvec3> triangles);

}  // namespace candela
