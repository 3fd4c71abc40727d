// After Mikkelsen, "Simulation of Wrinkled Surfaces Revisited", 2008. Around a vertex, the triangles that share edges
// and whose UVs turn the same way form a group. Its tangent is the mean of theirs in the plane of the normal, weighted
// by their angles there.

#include "io/mesh/tangents.h"

#include <algorithm>

#include <meshoptimizer.h>

#include "core/parallel.h"

namespace candela {
namespace {

constexpr size_t tangent_grain = 1 << 14;

// For vectors of about unit size. The zero vector stays so.
[[gnu::always_inline]] inline vec3 unit_in_plane(const vec3& way, const vec3& normal) {
    const vec3 flat = way - normal * glm::dot(normal, way);
    return flat * (1 / std::sqrt(glm::dot(flat, flat) + 1e-30f));
}

// To within 0.0001. Abramowitz and Stegun, 4.4.45.
float quick_acos(float cosine) {
    const float x = std::min(std::abs(cosine), 1.0f);
    const float angle = std::sqrt(1 - x) * (1.5707288f + x * (-0.2121144f + x * (0.074261f - 0.0187293f * x)));
    return cosine < 0 ? glm::pi<float>() - angle : angle;
}

class TangentFinder {
public:
    TangentFinder(Geometry& geometry, uint32_t uv_set)
        : geometry_(geometry),
          indices_(&geometry.triangles[0].x, 3 * geometry.triangles.size()),
          uv_set_(uv_set),
          scale_(static_cast<float>(1 / std::max(glm::length(dvec3(geometry.bounds.size())), 1e-30))),
          welded_(geometry.vertices.size()),
          of_triangles_(geometry.triangles.size()) {
        // Vertices are one where their values are, however the file numbered them.
        const size_t count = welded_.size();
        const std::array<meshopt_Stream, 2> streams{{{geometry.vertices.data(), 2 * sizeof(vec3), sizeof(Vertex)},
                                                     {&uv(0), sizeof(vec2), sizeof(VertexExtra)}}};
        shared_.resize(uv_set == 0 ? meshopt_generateVertexRemap(welded_.data(), nullptr, count,
                                                                 geometry.vertices.data(), count, sizeof(Vertex))
                                   : meshopt_generateVertexRemapMulti(welded_.data(), nullptr, count, count,
                                                                      streams.data(), streams.size()));
    }

    // Whether any tangent differs from the one that a triangle's own UVs give, which shading finds by itself.
    bool compare_triangles() {
        bool differs = false;
        for (size_t i = 0; i < of_triangles_.size(); ++i) {
            const uvec3 t = geometry_.triangles[i];
            const vec3 edge1 = edge(t.x, t.y);
            const vec3 edge2 = edge(t.x, t.z);
            const vec4 tangent = of_triangles_[i] =
                triangle_tangent(edge1, edge2, uv(t.y) - uv(t.x), uv(t.z) - uv(t.x));
            for (int k = 0; k < 3; ++k) {
                const vec3& normal = geometry_.vertices[t[k]].normal;
                const vec4 own(unit_in_plane(tangent, normal), tangent.w);
                Shared& shared = shared_[welded_[t[k]]];
                if (shared.corners++ == 0) shared.tangent = own;
                shared.mixed |= glm::dot(own - shared.tangent, own - shared.tangent) > 1e-6f;
                // Where normals bend, projecting and blending can't be swapped.
                differs |= shared.mixed || glm::dot(normal, geometry_.vertices[t.x].normal) < 0.9f;
            }
        }
        return differs;
    }

    void add_tangents() {
        list_mixed_corners();
        parallel_runs(shared_.size(), tangent_grain, [&](size_t first, size_t end) {
            std::vector<Wedge> fan;
            for (const Shared& shared : std::span(shared_).subspan(first, end - first)) {
                if (shared.mixed)
                    find_groups(std::span(mixed_).subspan(shared.end - shared.corners, shared.corners), fan);
            }
        });
        geometry_.extras.resize(welded_.size());
        for (size_t i = 0; i < welded_.size(); ++i) geometry_.extras[i].tangent = shared_[welded_[i]].tangent;
        split_vertices();
    }

private:
    // What the corners at a welded vertex have in common.
    struct Shared {
        vec4 tangent{0};
        uint32_t corners = 0;
        uint32_t end = 0;    // Of them in `mixed_`.
        bool mixed = false;  // Their triangles' tangents differ.
    };

    struct MixedCorner {
        uint32_t corner;
        vec4 tangent;
    };

    // One triangle's part of the fan around a vertex.
    struct Wedge {
        uint32_t next;  // These two are welded vertices.
        uint32_t previous;
        uint32_t group;  // A place in the fan. Following these leads to a wedge that stands for the group.
        float turn;
        vec3 sum;
    };

    [[nodiscard]] const vec2& uv(uint32_t i) const {
        return uv_set_ == 0 ? geometry_.vertices[i].uv : geometry_.extras[i].uv;
    }

    [[nodiscard]] vec3 edge(uint32_t from, uint32_t to) const {
        return (geometry_.vertices[to].position - geometry_.vertices[from].position) * scale_;
    }

    [[nodiscard]] uint32_t after(uint32_t corner, uint32_t steps) const {
        return indices_[corner % 3 + steps > 2 ? corner + steps - 3 : corner + steps];
    }

    // The way that U grows. In w, 1 where the map is not mirrored, -1 where it is, and 0 where it has no area.
    static vec4 triangle_tangent(const dvec3& edge1, const dvec3& edge2, const dvec2& step1, const dvec2& step2) {
        // glTF's V runs down the image, and MikkTSpace's up.
        const double area = step1.y * step2.x - step1.x * step2.y;
        const dvec3 way = edge2 * step1.y - edge1 * step2.y;
        const double length = std::sqrt(glm::dot(way, way));
        if (!(std::abs(area) > 0 && length > 0 && std::isfinite(length))) return vec4(0);
        return {way * std::copysign(1 / length, area), std::copysign(1, area)};
    }

    void list_mixed_corners() {
        uint32_t count = 0;
        for (Shared& shared : shared_) shared.end = std::exchange(count, count + (shared.mixed ? shared.corners : 0));
        mixed_.resize(count);
        for (uint32_t i = 0; i < indices_.size(); ++i) {
            if (Shared& shared = shared_[welded_[indices_[i]]]; shared.mixed) mixed_[shared.end++].corner = i;
        }
    }

    static Wedge& group_of(std::span<Wedge> fan, size_t place) {
        while (place != fan[place].group) place = fan[place].group = fan[fan[place].group].group;
        return fan[place];
    }

    void find_groups(std::span<MixedCorner> corners, std::vector<Wedge>& fan) const {
        // A long fan is put in order, so that neighbours can be searched for.
        const bool is_long = corners.size() > 16;
        if (is_long)
            std::ranges::stable_sort(corners, {}, [&](const MixedCorner& c) { return welded_[after(c.corner, 1)]; });
        fan.resize(corners.size());
        for (uint32_t i = 0; i < fan.size(); ++i) {
            const uint32_t own = indices_[corners[i].corner];
            const uint32_t next = after(corners[i].corner, 1);
            const uint32_t previous = after(corners[i].corner, 2);
            const vec3& normal = geometry_.vertices[own].normal;
            const float cosine =
                glm::dot(unit_in_plane(edge(own, next), normal), unit_in_plane(edge(own, previous), normal));
            const vec4& tangent = of_triangles_[corners[i].corner / 3];
            fan[i] = {welded_[next], welded_[previous], i, tangent.w,
                      unit_in_plane(tangent, normal) * quick_acos(cosine)};
        }
        for (size_t i = 0; i < fan.size(); ++i) {
            const uint32_t wanted = fan[i].previous;
            const auto other = is_long ? std::ranges::lower_bound(fan, wanted, {}, &Wedge::next)
                                       : std::ranges::find(fan, wanted, &Wedge::next);
            if (other == fan.end() || other->next != wanted) continue;
            Wedge& a = group_of(fan, i);
            Wedge& b = group_of(fan, other - fan.begin());
            if (&a == &b || a.turn * b.turn < 0) continue;
            // A triangle whose map has no area joins whichever group meets it first.
            if (b.turn == 0) b.turn = a.turn;
            b.sum += a.sum;
            a.group = b.group;
        }
        for (size_t i = 0; i < fan.size(); ++i) {
            const Wedge& group = group_of(fan, i);
            corners[i].tangent =
                glm::dot(group.sum, group.sum) > 1e-20f ? vec4(glm::normalize(group.sum), group.turn) : vec4(0);
        }
    }

    // A vertex is copied for each further tangent that its corners have. Only its latest few copies are looked through.
    void split_vertices() {
        constexpr uint32_t last = ~0u;
        const auto count = static_cast<uint32_t>(welded_.size());
        std::vector<uint32_t> sources(std::from_range, std::views::iota(0u, count));
        std::vector<uint32_t> next_copies(count, last);
        std::vector<bool> taken(count);
        std::vector<vec4> copied;
        const auto tangent_of = [&](uint32_t i) -> vec4& {
            return i < count ? geometry_.extras[i].tangent : copied[i - count];
        };
        for (const auto& [corner, tangent] : mixed_) {
            const uint32_t original = indices_[corner];
            if (!taken[original]) tangent_of(original) = tangent;
            taken[original] = true;
            uint32_t copy = original;
            for (int tries = 0; copy != last && tangent_of(copy) != tangent; ++tries)
                copy = tries < 8 ? next_copies[copy] : last;
            if (copy == last) {
                copy = static_cast<uint32_t>(sources.size());
                sources.push_back(original);
                copied.push_back(tangent);
                next_copies.push_back(std::exchange(next_copies[original], copy));
            }
            indices_[corner] = copy;
        }
        if (!copied.empty()) geometry_.copy_vertices(sources);
        for (size_t i = 0; i < copied.size(); ++i) geometry_.extras[count + i].tangent = copied[i];
    }

    Geometry& geometry_;
    std::span<uint32_t> indices_;
    uint32_t uv_set_;
    float scale_;  // It brings the mesh to about unit size.
    std::vector<uint32_t> welded_;
    std::vector<Shared> shared_;
    std::vector<vec4> of_triangles_;
    std::vector<MixedCorner> mixed_;  // By welded vertex.
};

}  // namespace

void add_tangents(Geometry& geometry, uint32_t uv_set) {
    const bool has_tangents =
        std::ranges::any_of(geometry.extras, [](const VertexExtra& e) { return e.tangent.w != 0; });
    const bool is_flat = std::ranges::all_of(geometry.vertices, [](const Vertex& v) { return v.normal == vec3(0); });
    if (has_tangents || is_flat || geometry.triangles.empty() || (uv_set > 0 && geometry.extras.empty())) return;
    if (TangentFinder finder(geometry, uv_set); finder.compare_triangles()) finder.add_tangents();
}

}  // namespace candela
