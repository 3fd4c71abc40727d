#include "render/clusters.h"

#include <algorithm>

#include <meshoptimizer.h>

#include "core/parallel.h"

namespace candela {
namespace {

constexpr size_t run_length = shading::cluster_triangles;

shading::ClusterRecord describe(std::span<const Vertex> vertices, std::span<const uvec3> run) {
    // The sphere is our own, since meshoptimizer's leaves out triangles whose area underflows.
    Bounds box;
    for (const uvec3& triangle : run) {
        for (int corner = 0; corner < 3; ++corner) box.add(vertices[triangle[corner]].position);
    }
    const meshopt_Bounds cone = meshopt_computeClusterBounds(&run[0].x, 3 * run.size(), &vertices[0].position.x,
                                                             vertices.size(), sizeof(Vertex));
    const vec3 axis(cone.cone_axis[0], cone.cone_axis[1], cone.cone_axis[2]);
    return {.centre = box.centre(),
            .radius = box.radius(),
            .cone_axis = axis,
            .cone_cutoff = axis == vec3(0) ? 1 : cone.cone_cutoff,
            .own = {box.centre(), box.radius(), 0},
            .coarser = {box.centre(), box.radius(), shading::far_away},
            .triangle_count = static_cast<uint32_t>(run.size())};
}

}  // namespace

void Clusters::add(std::span<const Vertex> vertices, std::span<const uvec3> run) {
    bounds.push_back(describe(vertices, run));
    triangles.append_range(run);
    triangles.resize(bounds.size() * run_length, uvec3(0));
}

Clusters make_clusters(std::span<const Vertex> vertices, std::span<const uvec3> triangles) {
    const size_t count = divide_up(triangles.size(), run_length);
    Clusters clusters{std::vector(count * run_length, uvec3(0)), std::vector<shading::ClusterRecord>(count)};
    meshopt_spatialSortTriangles(&clusters.triangles[0].x, &triangles[0].x, 3 * triangles.size(),
                                 &vertices[0].position.x, vertices.size(), sizeof(Vertex));
    const std::span sorted = std::span(clusters.triangles).first(triangles.size());
    parallel_runs(count, 1024, [&](size_t first, size_t end) {
        for (size_t i = first; i < end; ++i) {
            clusters.bounds[i] = describe(
                vertices, sorted.subspan(i * run_length, std::min(run_length, sorted.size() - i * run_length)));
        }
    });
    return clusters;
}

}  // namespace candela
