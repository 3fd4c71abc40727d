#pragma once

#include "render/clusters.h"

namespace candela {

// A mesh's clusters at every level of detail (Karis et al., "Nanite: A Deep Dive", 2021). Neighbours are grouped, and
// each group is simplified to half within its own unchanged border, and cut into clusters again. Drawing each cluster
// whose own error is small enough, and whose coarser one is not, covers the mesh once and with no cracks.
Clusters make_cluster_levels(std::span<const Vertex> vertices, std::span<const VertexExtra> extras,
                             std::span<const uvec3> triangles);

}  // namespace candela
