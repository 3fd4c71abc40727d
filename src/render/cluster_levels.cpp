#include "render/cluster_levels.h"

#include <algorithm>
#include <numeric>

#include <meshoptimizer.h>

#include "core/parallel.h"

namespace candela {
namespace {

using shading::cluster_triangles, shading::DetailRecord;

constexpr size_t group_clusters = 16;

// A group that keeps more than this share of its triangles is left as it is.
constexpr double most_kept = 0.8;

// What simplifying must keep, beside the shape.
struct Attributes {
    vec3 normal;
    vec2 uv;
    vec2 second_uv;
    vec4 colour;
};

// Some of a mesh's triangles, with vertices of their own, so that work on them doesn't grow with the whole mesh.
struct Patch {
    std::vector<uint32_t> sources;  // Of each vertex, in the mesh.
    std::vector<vec3> positions;
    std::vector<uvec3> triangles;
};

Patch make_patch(std::span<const Vertex> vertices, std::vector<uvec3> triangles) {
    Patch patch{.triangles = std::move(triangles)};
    const std::span corners(&patch.triangles[0].x, 3 * patch.triangles.size());
    patch.sources.assign_range(corners);
    std::ranges::sort(patch.sources);
    patch.sources.erase(std::ranges::unique(patch.sources).begin(), patch.sources.end());
    for (uint32_t& corner : corners)
        corner = static_cast<uint32_t>(std::ranges::lower_bound(patch.sources, corner) - patch.sources.begin());
    for (const uint32_t source : patch.sources) patch.positions.push_back(vertices[source].position);
    return patch;
}

// Into clusters that are each one piece where they can be, which gives their groups short borders.
Clusters cut_up(std::span<const Vertex> vertices, const Patch& patch) {
    constexpr size_t most_vertices = 3 * cluster_triangles;
    const size_t corners = 3 * patch.triangles.size();
    std::vector<meshopt_Meshlet> meshlets(meshopt_buildMeshletsBound(corners, most_vertices, cluster_triangles));
    std::vector<uint32_t> used(corners);
    std::vector<uint8_t> indices(corners);
    meshlets.resize(meshopt_buildMeshlets(meshlets.data(), used.data(), indices.data(), &patch.triangles[0].x, corners,
                                          &patch.positions[0].x, patch.positions.size(), sizeof(vec3), most_vertices,
                                          cluster_triangles, 0.25f));
    Clusters clusters;
    for (const meshopt_Meshlet& meshlet : meshlets) {
        std::array<uvec3, cluster_triangles> run{};
        for (uint32_t i = 0; i < 3 * meshlet.triangle_count; ++i) {
            run[i / 3][static_cast<int>(i % 3)] =
                patch.sources[used[meshlet.vertex_offset + indices[meshlet.triangle_offset + i]]];
        }
        clusters.add(vertices, std::span(run).first(meshlet.triangle_count));
    }
    return clusters;
}

class Builder {
public:
    Builder(std::span<const Vertex> vertices, std::span<const VertexExtra> extras)
        : vertices_(vertices), extras_(extras), places_(vertices.size()) {
        meshopt_generatePositionRemap(places_.data(), &vertices[0].position.x, vertices.size(), sizeof(Vertex));
    }

    Clusters build(std::span<const uvec3> triangles) {
        std::vector<uint32_t> level =
            append(cut_up(vertices_, make_patch(vertices_, {triangles.begin(), triangles.end()})));
        while (level.size() > 1) {
            const std::vector<std::vector<uint32_t>> groups = group(level);
            std::vector<Clusters> coarser(groups.size());
            parallel_for(groups.size(), [&](size_t i) { coarser[i] = simplify(groups[i]); });
            level.clear();
            for (const Clusters& clusters : coarser) level.append_range(append(clusters));
        }
        return std::move(all_);
    }

private:
    std::vector<uint32_t> append(const Clusters& clusters) {
        std::vector<uint32_t> numbers(clusters.bounds.size());
        std::ranges::iota(numbers, static_cast<uint32_t>(all_.bounds.size()));
        all_.bounds.append_range(clusters.bounds);
        all_.triangles.append_range(clusters.triangles);
        return numbers;
    }

    [[nodiscard]] std::span<const uvec3> triangles_of(uint32_t cluster) const {
        return std::span(all_.triangles)
            .subspan(size_t{cluster} * cluster_triangles, all_.bounds[cluster].triangle_count);
    }

    [[nodiscard]] std::vector<std::vector<uint32_t>> group(const std::vector<uint32_t>& level) const {
        if (level.size() <= group_clusters) return {level};
        std::vector<uint32_t> corners;
        std::vector<uint32_t> counts;
        for (const uint32_t cluster : level) {
            for (const uvec3& t : triangles_of(cluster))
                corners.insert(corners.end(), {places_[t.x], places_[t.y], places_[t.z]});
            counts.push_back(3 * all_.bounds[cluster].triangle_count);
        }
        std::vector<uint32_t> group_of(level.size());
        std::vector<std::vector<uint32_t>> groups(
            meshopt_partitionClusters(group_of.data(), corners.data(), corners.size(), counts.data(), counts.size(),
                                      &vertices_[0].position.x, vertices_.size(), sizeof(Vertex), group_clusters));
        for (size_t i = 0; i < level.size(); ++i) groups[group_of[i]].push_back(level[i]);
        return groups;
    }

    [[nodiscard]] Attributes attributes_of(uint32_t vertex) const {
        const VertexExtra extra = extras_.empty() ? VertexExtra{} : extras_[vertex];
        return {vertices_[vertex].normal, vertices_[vertex].uv, extra.uv, extra.colour};
    }

    // Gives the error, in the mesh's units.
    float halve(Patch& patch) const {
        std::vector<Attributes> attributes;
        std::vector<uint8_t> locks;
        Bounds uvs;
        Bounds second_uvs;
        for (const uint32_t source : patch.sources) {
            const Attributes& own = attributes.emplace_back(attributes_of(source));
            const Attributes twin = attributes_of(places_[source]);
            const bool seam = own.uv != twin.uv || own.second_uv != twin.second_uv || own.colour != twin.colour;
            locks.push_back(seam ? meshopt_SimplifyVertex_Protect : 0);
            uvs.add(vec3(own.uv, 0));
            second_uvs.add(vec3(own.second_uv, 0));
        }
        // The patch's own size counts as 1, so a texture that slides by a length costs as much as a move by it.
        const auto per_span = [](const Bounds& box) { return vec2(box.radius() > 0 ? 0.5f / box.radius() : 0); };
        const Attributes weights{vec3(0.1f), per_span(uvs), per_span(second_uvs), vec4(extras_.empty() ? 0 : 0.5f)};

        float error = 0;
        uint32_t* corners = &patch.triangles[0].x;
        const size_t kept = meshopt_simplifyWithAttributes(
            corners, corners, 3 * patch.triangles.size(), &patch.positions[0].x, patch.positions.size(), sizeof(vec3),
            &attributes[0].normal.x, sizeof(Attributes), &weights.normal.x, sizeof(Attributes) / sizeof(float),
            locks.data(), 3 * (patch.triangles.size() / 2), shading::far_away,
            meshopt_SimplifyLockBorder | meshopt_SimplifyErrorAbsolute | meshopt_SimplifyPermissive, &error);
        patch.triangles.resize(kept / 3);
        return error;
    }

    // The clusters that stand in for a group, if any can.
    Clusters simplify(const std::vector<uint32_t>& members) {
        std::vector<uvec3> triangles;
        for (const uint32_t cluster : members) triangles.append_range(triangles_of(cluster));
        const size_t before = triangles.size();
        Patch patch = make_patch(vertices_, std::move(triangles));
        const float error = halve(patch);
        if (patch.triangles.empty() ||
            static_cast<double>(patch.triangles.size()) > most_kept * static_cast<double>(before))
            return {};

        // The sphere holds those of the members and the error is more than theirs, so from anywhere it looks larger.
        Bounds box;
        for (const uint32_t cluster : members) box.add(all_.bounds[cluster].own.centre);
        DetailRecord detail{box.centre(), 0, 0};
        for (const uint32_t cluster : members) {
            const DetailRecord& own = all_.bounds[cluster].own;
            detail.radius = std::max(detail.radius, 1.0001f * (glm::distance(own.centre, detail.centre) + own.radius));
            detail.error = std::max(detail.error, 1.0001f * own.error);
        }
        detail.error += error + 1e-6f * detail.radius;
        if (!std::isfinite(detail.error)) return {};
        for (const uint32_t cluster : members) all_.bounds[cluster].coarser = detail;
        Clusters clusters = cut_up(vertices_, patch);
        for (shading::ClusterRecord& cluster : clusters.bounds) cluster.own = detail;
        return clusters;
    }

    std::span<const Vertex> vertices_;
    std::span<const VertexExtra> extras_;
    std::vector<uint32_t> places_;  // For each vertex, the first one at the same position.
    Clusters all_;
};

}  // namespace

Clusters make_cluster_levels(std::span<const Vertex> vertices, std::span<const VertexExtra> extras,
                             std::span<const uvec3> triangles) {
    if (triangles.size() <= 2 * cluster_triangles) return make_clusters(vertices, triangles);
    return Builder(vertices, extras).build(triangles);
}

}  // namespace candela
