#pragma once

#include <span>
#include <vector>

#include "scene/geometry.h"
#include "shading/scalar.h"

namespace candela {

// A mesh's triangles in runs of shading::cluster_triangles that lie close together. A short run is filled up with
// triangles whose corners are all 0.
struct Clusters {
    // `run` is at most a cluster's worth. It is taken to be exact, and to have nothing coarser.
    void add(std::span<const Vertex> vertices, std::span<const uvec3> run);

    std::vector<uvec3> triangles;
    std::vector<shading::ClusterRecord> bounds;
};

Clusters make_clusters(std::span<const Vertex> vertices, std::span<const uvec3> triangles);

}  // namespace candela
