#include "render/cluster_levels.h"

#include <map>
#include <set>

#include "support/set.h"

namespace candela::testing {
namespace {

// A closed surface has each edge once in each direction. Edges go by position, since seams split vertices.
bool is_closed(const Geometry& geometry, const std::vector<uvec3>& triangles) {
    std::map<std::array<float, 6>, int> balance;
    for (const uvec3& triangle : triangles) {
        for (int i = 0; i < 3; ++i) {
            const vec3 a = geometry.vertices[triangle[i]].position;
            const vec3 b = geometry.vertices[triangle[(i + 1) % 3]].position;
            ++balance[{a.x, a.y, a.z, b.x, b.y, b.z}];
            --balance[{b.x, b.y, b.z, a.x, a.y, a.z}];
        }
    }
    return std::ranges::all_of(balance, [](const auto& edge) { return edge.second == 0; });
}

std::vector<uvec3> seen_from(const Clusters& clusters, const vec3& eye, float tolerance) {
    const auto fine = [&](const shading::DetailRecord& detail) {
        return detail.error <= tolerance * std::max(glm::distance(eye, detail.centre) - detail.radius, 0.0f);
    };
    std::vector<uvec3> triangles;
    for (size_t i = 0; i < clusters.bounds.size(); ++i) {
        const shading::ClusterRecord& cluster = clusters.bounds[i];
        if (fine(cluster.own) && !fine(cluster.coarser))
            triangles.append_range(
                std::span(clusters.triangles).subspan(i * shading::cluster_triangles, cluster.triangle_count));
    }
    return triangles;
}

TEST(ClusterLevels, CoverAClosedMeshOnceAndWithNoCracksFromAnywhere) {
    Random random(21);
    Geometry geometry = ball(1);
    for (Vertex& vertex : geometry.vertices)
        vertex.position *= 1 + 0.05f * std::sin(9 * vertex.position.x + 5 * vertex.position.y);
    const Clusters clusters = make_cluster_levels(geometry.vertices, {}, geometry.triangles);
    EXPECT_EQ(seen_from(clusters, vec3(5), 0).size(), geometry.triangles.size());
    EXPECT_LT(seen_from(clusters, vec3(500), 0.01f).size(), geometry.triangles.size() / 10);

    std::set<size_t> counts;
    for (int round = 0; round < 60; ++round) {
        const std::vector<uvec3> triangles = seen_from(clusters, random.point(4), std::exp2(-8 * random.unit()));
        double volume = 0;
        for (const uvec3& t : triangles) {
            const auto& all = geometry.vertices;
            volume += glm::dot(all[t.x].position, glm::cross(all[t.y].position, all[t.z].position)) / 6;
        }
        ASSERT_TRUE(is_closed(geometry, triangles)) << round;
        ASSERT_NEAR(volume, 4, 0.8) << round;
        counts.insert(triangles.size());
    }
    EXPECT_GT(counts.size(), 5);
}

TEST(ClusterLevels, CountPaintOnAFlatMeshAsDetail) {
    Random random(2);
    Geometry geometry = patchwork(random, 40, 1);
    const size_t plain =
        seen_from(make_cluster_levels(geometry.vertices, {}, geometry.triangles), {0, 0, 5}, 1e-3f).size();
    for (size_t i = 0; i < geometry.vertices.size(); ++i)
        geometry.extras.push_back({.colour = vec4(random.square(), 0, 1)});
    const Clusters painted = make_cluster_levels(geometry.vertices, geometry.extras, geometry.triangles);
    EXPECT_LT(plain, geometry.triangles.size() / 4);
    EXPECT_EQ(seen_from(painted, {0, 0, 5}, 1e-3f).size(), geometry.triangles.size());
}

}  // namespace
}  // namespace candela::testing
