// After Mikkelsen, "Simulation of Wrinkled Surfaces Revisited", 2008. Around a vertex, the triangles that share edges
// and whose UVs turn the same way form a group. Its tangent is the mean of theirs in the plane of the normal, weighted
// by their angles there.

#include "io/mesh/tangents.h"

#include <algorithm>
#include <numeric>

#include <meshoptimizer.h>

#include "core/parallel.h"

namespace candela {
namespace {

constexpr size_t tangent_grain = 1 << 14;

// The way that U grows. In w, 1 where the map is not mirrored, -1 where it is, and 0 where it has no area.
vec4 triangle_tangent(const Vertex& a, const Vertex& b, const Vertex& c, const glm::mat3x2& uvs) {
    const dvec2 step1 = uvs[1] - uvs[0];
    const dvec2 step2 = uvs[2] - uvs[0];
    // glTF's V runs down the image, and MikkTSpace's up.
    const double turn = glm::sign(step1.y * step2.x - step1.x * step2.y);
    const dvec3 way = unit_or_zero(dvec3(c.position - a.position) * step1.y - dvec3(b.position - a.position) * step2.y);
    return {way * turn, way == dvec3(0) ? 0 : turn};
}

class TangentFinder {
public:
    TangentFinder(const Geometry& geometry, uint32_t uv_set)
        : geometry_(geometry),
          indices_(&geometry.triangles[0].x, 3 * geometry.triangles.size()),
          welded_(geometry.vertices.size()),
          of_triangles_(geometry.triangles.size()) {
        const vec2* uvs = uv_set == 0 ? &geometry.vertices[0].uv : &geometry.extras[0].uv;
        const size_t stride = uv_set == 0 ? sizeof(Vertex) : sizeof(VertexExtra);
        const std::array<meshopt_Stream, 2> streams{
            {{geometry.vertices.data(), 2 * sizeof(vec3), sizeof(Vertex)}, {uvs, sizeof(vec2), stride}}};
        // Vertices are one where their values are, however the file numbered them.
        const size_t count = meshopt_generateVertexRemapMulti(welded_.data(), nullptr, welded_.size(), welded_.size(),
                                                              streams.data(), streams.size());
        list_corners(count);

        const auto uv = [&](uint32_t i) { return uv_set == 0 ? geometry.vertices[i].uv : geometry.extras[i].uv; };
        parallel_runs(of_triangles_.size(), tangent_grain, [&](size_t first, size_t end) {
            for (size_t i = first; i < end; ++i) {
                const uvec3 t = geometry.triangles[i];
                of_triangles_[i] = triangle_tangent(geometry.vertices[t.x], geometry.vertices[t.y],
                                                    geometry.vertices[t.z], {uv(t.x), uv(t.y), uv(t.z)});
            }
        });
    }

    // For each corner of each triangle.
    std::vector<vec4> find() {
        std::vector<vec4> tangents(indices_.size());
        parallel_runs(starts_.size() - 1, tangent_grain, [&](size_t first, size_t end) {
            std::vector<Wedge> fan;
            for (size_t vertex = first; vertex < end; ++vertex) {
                gather_fan(vertex, fan);
                join_neighbours(fan);
                for (Wedge& wedge : fan) root(fan, wedge).sum += wedge.share;
                for (Wedge& wedge : fan) {
                    const Wedge& group = root(fan, wedge);
                    const vec3 way = unit_or_zero(group.sum);
                    tangents[wedge.corner] = {way, way == vec3(0) ? 0 : group.turn};
                }
            }
        });
        return tangents;
    }

private:
    // One triangle's part of the fan around a vertex.
    struct Wedge {
        uint32_t corner;
        uint32_t next;  // These two are welded vertices.
        uint32_t previous;
        uint32_t group;  // A place in the fan. Following these leads to a wedge that stands for the group.
        float turn;
        vec3 share;
        vec3 sum{0};
    };

    void list_corners(size_t count) {
        starts_.resize(count + 2);
        for (const uint32_t index : indices_) ++starts_[welded_[index] + 2];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        corners_.resize(indices_.size());
        for (uint32_t i = 0; i < indices_.size(); ++i) corners_[starts_[welded_[indices_[i]] + 1]++] = i;
        starts_.pop_back();
    }

    void gather_fan(size_t vertex, std::vector<Wedge>& fan) const {
        fan.clear();
        for (uint32_t i = starts_[vertex]; i < starts_[vertex + 1]; ++i) {
            const uint32_t corner = corners_[i];
            const uint32_t next = indices_[corner % 3 == 2 ? corner - 2 : corner + 1];
            const uint32_t previous = indices_[corner % 3 == 0 ? corner + 2 : corner - 1];
            const Vertex& own = geometry_.vertices[indices_[corner]];
            const auto in_plane = [&](const vec3& v) { return v - own.normal * glm::dot(own.normal, v); };
            const dvec3 ahead = in_plane(geometry_.vertices[next].position - own.position);
            const dvec3 behind = in_plane(geometry_.vertices[previous].position - own.position);
            const double lengths = std::sqrt(glm::dot(ahead, ahead) * glm::dot(behind, behind));
            const auto cosine = static_cast<float>(lengths > 0 ? glm::dot(ahead, behind) / lengths : 1);
            const vec4& tangent = of_triangles_[corner / 3];
            fan.push_back({corner, welded_[next], welded_[previous], 0, tangent.w,
                           unit_or_zero(in_plane(tangent)) * std::acos(std::clamp(cosine, -1.0f, 1.0f))});
        }
    }

    static Wedge& root(std::vector<Wedge>& fan, Wedge& start) {
        Wedge* wedge = &start;
        while (wedge != &fan[wedge->group]) wedge = &fan[wedge->group = fan[wedge->group].group];
        return *wedge;
    }

    // A triangle whose map has no area joins whichever group meets it first.
    static void join_neighbours(std::vector<Wedge>& fan) {
        std::ranges::sort(fan, {}, [](const Wedge& wedge) { return uint64_t{wedge.next} << 32 | wedge.corner; });
        for (uint32_t i = 0; i < fan.size(); ++i) fan[i].group = i;
        for (Wedge& wedge : fan) {
            const auto other = std::ranges::lower_bound(fan, wedge.previous, {}, &Wedge::next);
            if (other == fan.end() || other->next != wedge.previous) continue;
            Wedge& a = root(fan, wedge);
            Wedge& b = root(fan, *other);
            if (a.turn * b.turn < 0) continue;
            if (a.turn == 0) a.turn = b.turn;
            b.group = a.group;
        }
    }

    const Geometry& geometry_;
    std::span<const uint32_t> indices_;
    std::vector<uint32_t> welded_;
    std::vector<vec4> of_triangles_;
    std::vector<uint32_t> starts_;  // Of each welded vertex's corners.
    std::vector<uint32_t> corners_;
};

}  // namespace

void add_tangents(Geometry& geometry, uint32_t uv_set) {
    const bool has_tangents =
        std::ranges::any_of(geometry.extras, [](const VertexExtra& e) { return e.tangent.w != 0; });
    const bool is_flat = std::ranges::all_of(geometry.vertices, [](const Vertex& v) { return v.normal == vec3(0); });
    if (has_tangents || is_flat || geometry.triangles.empty() || (uv_set > 0 && geometry.extras.empty())) return;
    const std::vector<vec4> of_corners = TangentFinder(geometry, uv_set).find();

    // A vertex is copied for each further tangent that its corners have. Only its latest few copies are looked through.
    constexpr uint32_t unused = ~0u;
    const size_t count = geometry.vertices.size();
    std::vector<uint32_t> sources(std::from_range, std::views::iota(0u, static_cast<uint32_t>(count)));
    std::vector<uint32_t> next_copies(count, unused);
    std::vector<uint32_t> first_corners(count, unused);
    const std::span<uint32_t> indices(&geometry.triangles[0].x, of_corners.size());
    for (uint32_t corner = 0; corner < indices.size(); ++corner) {
        const uint32_t original = indices[corner];
        if (first_corners[original] == unused) first_corners[original] = corner;
        uint32_t copy = original;
        for (int tries = 0; copy != unused && of_corners[first_corners[copy]] != of_corners[corner]; ++tries)
            copy = tries < 8 ? next_copies[copy] : unused;
        if (copy == unused) {
            copy = static_cast<uint32_t>(sources.size());
            sources.push_back(original);
            first_corners.push_back(corner);
            next_copies.push_back(std::exchange(next_copies[original], copy));
        }
        indices[corner] = copy;
    }
    if (sources.size() > count) geometry.copy_vertices(sources);
    geometry.extras.resize(sources.size());
    for (size_t i = 0; i < sources.size(); ++i) {
        if (first_corners[i] != unused) geometry.extras[i].tangent = of_corners[first_corners[i]];
    }
}

}  // namespace candela
