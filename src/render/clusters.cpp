#include "render/clusters.h"

#include <meshoptimizer.h>

#include "core/parallel.h"

namespace candela {

Clusters make_clusters(std::span<const Vertex> vertices, std::span<const uvec3> triangles) {
    constexpr size_t run = shading::cluster_triangles;
    Clusters clusters{std::vector<uvec3>(triangles.size()),
                      std::vector<shading::ClusterRecord>(divide_up(triangles.size(), run))};
    const float* positions = &vertices[0].position.x;
    meshopt_spatialSortTriangles(&clusters.triangles[0].x, &triangles[0].x, 3 * triangles.size(), positions,
                                 vertices.size(), sizeof(Vertex));
    parallel_runs(clusters.bounds.size(), 1024, [&](size_t first, size_t end) {
        for (size_t i = first; i < end; ++i) {
            const std::span own =
                std::span(clusters.triangles).subspan(i * run, std::min(run, triangles.size() - i * run));
            // The sphere is our own, since meshoptimizer's leaves out triangles whose area underflows.
            Bounds box;
            for (const uvec3& triangle : own) {
                for (int corner = 0; corner < 3; ++corner) box.add(vertices[triangle[corner]].position);
            }
            const meshopt_Bounds cone =
                meshopt_computeClusterBounds(&own[0].x, 3 * own.size(), positions, vertices.size(), sizeof(Vertex));
            const vec3 axis(cone.cone_axis[0], cone.cone_axis[1], cone.cone_axis[2]);
            clusters.bounds[i] = {box.centre(), box.radius(), axis, axis == vec3(0) ? 1 : cone.cone_cutoff};
        }
    });
    return clusters;
}

}  // namespace candela
