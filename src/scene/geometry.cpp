#include "scene/geometry.h"

#include <algorithm>

namespace candela {
namespace {

void find_deformed_bounds(Geometry& geometry) {
    geometry.morph_bounds.assign(geometry.morph_targets.size(), {vec3(0), vec3(0)});
    for (size_t i = 0; i < geometry.morph_targets.size(); ++i) {
        for (vec3& step : geometry.morph_targets[i].positions) {
            if (!is_place(step)) step = vec3(0);
            geometry.morph_bounds[i].add(step);
        }
    }
    geometry.joint_bounds.clear();
    geometry.unskinned_bounds = {};
    if (geometry.influences.empty()) return;
    const size_t each = geometry.influences.size() / geometry.vertices.size();
    for (size_t i = 0; i < geometry.vertices.size(); ++i) {
        bool skinned = false;
        for (const Influence& influence : std::span(geometry.influences).subspan(i * each, each)) {
            if (!(influence.weight > 0)) continue;

            geometry.joint_bounds[influence.joint].add(geometry.vertices[i].position);
            skinned = true;
        }
        if (!skinned) geometry.unskinned_bounds.add(geometry.vertices[i].position);
    }
}

}  // namespace

void Geometry::copy_vertices(std::span<const uint32_t> sources) {
    const auto copy = [sources, count = vertices.size()]<class T>(std::vector<T>& stream) {
        if (stream.empty()) return;
        const size_t each = stream.size() / count;
        std::vector<T> copies;
        copies.reserve(sources.size() * each);
        for (const size_t source : sources) {
            for (size_t i = 0; i < each; ++i) copies.push_back(stream[source * each + i]);
        }
        stream = std::move(copies);
    };
    const auto copy_all = [&](auto&... streams) { (copy(streams), ...); };
    copy_all(vertices, extras, influences);
    for (MorphTarget& t : morph_targets) copy_all(t.positions, t.normals, t.tangents, t.colours, t.uvs0, t.uvs1);
}

void Geometry::finish() {
    const auto lost = [&](uint32_t index) { return !is_place(vertices[index].position); };
    if (std::ranges::any_of(vertices, [](const Vertex& vertex) { return !is_place(vertex.position); })) {
        std::erase_if(triangles, [&](const uvec3& t) { return lost(t.x) || lost(t.y) || lost(t.z); });
    }
    for (Vertex& vertex : vertices) {
        if (!is_place(vertex.position)) vertex.position = vec3(0);
        if (!is_finite(vertex.uv)) vertex.uv = vec2(0);
        vertex.normal = unit_or_zero(vertex.normal);
    }
    for (VertexExtra& extra : extras) {
        if (!is_finite(extra.tangent)) extra.tangent = vec4(0);
        if (!is_finite(extra.uv)) extra.uv = vec2(0);
        extra.colour = is_finite(extra.colour) ? glm::clamp(extra.colour, 0.0f, 1.0f) : vec4(1);
    }
    has_vertex_alpha = std::ranges::any_of(extras, [](const VertexExtra& extra) { return extra.colour.w < 1; });
    has_second_uvs = std::ranges::any_of(extras, [](const VertexExtra& extra) { return extra.uv != vec2(0); });

    bounds = {};
    for (const uvec3& triangle : triangles) {
        for (int corner = 0; corner < 3; ++corner) bounds.add(vertices[triangle[corner]].position);
    }
    find_deformed_bounds(*this);
}

// A skinned vertex is a blend of where each of its joints would put it, so it stays among their boxes.
WorldBounds Geometry::bounds_under(const Deformation& deformation) const {
    Bounds steps{vec3(0), vec3(0)};
    for (size_t i = 0; i < std::min(deformation.weights.size(), morph_bounds.size()); ++i) {
        const vec3 low = morph_bounds[i].low * deformation.weights[i];
        const vec3 high = morph_bounds[i].high * deformation.weights[i];
        steps = {steps.low + glm::min(low, high), steps.high + glm::max(low, high)};
    }
    WorldBounds result;
    const auto add = [&](const Bounds& box, const dmat4& matrix) {
        if (!box.empty()) result.add(transform_bounds(matrix, Bounds{box.low + steps.low, box.high + steps.high}));
    };
    const bool skinned = !deformation.joints.empty() && !influences.empty();
    add(skinned ? unskinned_bounds : bounds, dmat4(1));
    if (!skinned) return result;
    for (const auto& [joint, box] : joint_bounds) add(box, mat4(deformation.joints[joint]));
    return result;
}

}  // namespace candela
