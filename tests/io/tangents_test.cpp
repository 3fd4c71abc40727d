#include "io/mesh/tangents.h"

#include "support/random.h"
#include "support/set.h"

namespace candela::testing {
namespace {

// Two triangles in the XY plane that share the edge from the origin to +Y, with these UVs at their far corners.
Geometry hinge(vec2 left, vec2 right) {
    const vec3 normal(0, 0, 1);
    Geometry geometry{.vertices = {{{0, 0, 0}, normal, {0, 0}},
                                   {{0, 1, 0}, normal, {0, -1}},
                                   {{-1, 1, 0}, normal, left},
                                   {{1, 0, 0}, normal, right}},
                      .triangles = {{0, 1, 2}, {0, 3, 1}}};
    geometry.finish();
    add_tangents(geometry, 0);
    return geometry;
}

TEST(Tangents, NoneAreStoredWhereEachTrianglesOwnAreTheSame) { EXPECT_TRUE(hinge({-1, -1}, {1, 0}).extras.empty()); }

TEST(Tangents, AVertexBlendsItsTrianglesByTheirAngles) {
    // On the right U grows along (1, -1), over 90 degrees at the origin. On the left it grows along X, over 45.
    const Geometry geometry = hinge({-1, -1}, {1, -1});
    ASSERT_EQ(geometry.vertices.size(), 4);
    EXPECT_TRUE(
        near(geometry.extras[0].tangent, glm::normalize(vec3(1, 0, 0) + 2.0f * glm::normalize(vec3(1, -1, 0))), 1e-3f));
    EXPECT_EQ(geometry.extras[0].tangent.w, 1);
}

TEST(Tangents, AMirroredMapSplitsTheVerticesOnItsFold) {
    const Geometry geometry = hinge({1, -1}, {1, 0});
    ASSERT_EQ(geometry.vertices.size(), 6);
    for (int i = 0; i < 3; ++i) {
        EXPECT_EQ(geometry.extras[geometry.triangles[0][i]].tangent, vec4(-1, 0, 0, -1));
        EXPECT_EQ(geometry.extras[geometry.triangles[1][i]].tangent, vec4(1, 0, 0, 1));
    }
}

TEST(Tangents, DoNotDependOnOrderNumberingOrScale) {
    Random random(3);
    for (int round = 0; round < 10; ++round) {
        Geometry shared = patchwork(random, 5, 1);
        for (Vertex& vertex : shared.vertices)
            vertex = {vertex.position, glm::normalize(random.point(0.5f) + vec3(0, 0, 1)), random.square()};
        Geometry apart;
        for (const uvec3& triangle : shared.triangles | std::views::reverse) {
            apart.triangles.push_back(uvec3(0, 1, 2) + static_cast<uint32_t>(apart.vertices.size()));
            for (int i = 0; i < 3; ++i) apart.vertices.emplace_back(shared.vertices[triangle[i]]).position *= 0x1p-30f;
        }
        for (Geometry* geometry : {&shared, &apart}) {
            geometry->finish();
            add_tangents(*geometry, 0);
        }
        for (size_t i = 0; i < 3 * shared.triangles.size(); ++i) {
            const auto tangent = [&](const Geometry& geometry, size_t triangle) {
                return geometry.extras.at(geometry.triangles[triangle][static_cast<int>(i % 3)]).tangent;
            };
            ASSERT_LT(glm::distance(tangent(shared, i / 3), tangent(apart, shared.triangles.size() - 1 - i / 3)), 2e-3);
        }
    }
}

}  // namespace
}  // namespace candela::testing
