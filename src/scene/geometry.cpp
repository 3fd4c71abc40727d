#include "scene/geometry.h"

#include <algorithm>

namespace candela {
namespace {

void morph(Geometry& geometry, const MorphTarget& target, float weight) {
    const auto add = [weight](auto& into, auto member, const auto& deltas) {
        for (size_t i = 0; i < std::min(into.size(), deltas.size()); ++i) into[i].*member += weight * deltas[i];
    };
    add(geometry.vertices, &Vertex::position, target.positions);
    add(geometry.vertices, &Vertex::normal, target.normals);
    add(geometry.vertices, &Vertex::uv, target.uvs0);
    add(geometry.extras, &VertexExtra::colour, target.colours);
    add(geometry.extras, &VertexExtra::uv, target.uvs1);
    for (size_t i = 0; i < std::min(geometry.extras.size(), target.tangents.size()); ++i) {
        geometry.extras[i].tangent += vec4(weight * target.tangents[i], 0);
    }
}

void skin(Geometry& geometry, std::span<const Influence> influences, std::span<const dmat4> joints) {
    const size_t each = influences.size() / geometry.vertices.size();
    for (size_t i = 0; i < geometry.vertices.size(); ++i) {
        dmat4 blend(0);
        double total = 0;
        for (const Influence& influence : influences.subspan(i * each, each)) {
            if (!(influence.weight > 0)) continue;
            blend += joints[influence.joint] * double{influence.weight};
            total += influence.weight;
        }
        if (total == 0) continue;
        blend /= total;
        Vertex& vertex = geometry.vertices[i];
        vertex.position = transform_point(blend, vertex.position);
        vertex.normal = normal_matrix(blend) * vertex.normal;
        if (!geometry.extras.empty()) {
            vec4& tangent = geometry.extras[i].tangent;
            tangent = vec4(unit_or_zero(dmat3(blend) * dvec3(tangent)), tangent.w);
        }
    }
}

}  // namespace

void Geometry::finish() {
    const auto lost = [&](uint32_t index) { return !is_finite(vertices[index].position); };
    if (std::ranges::any_of(vertices, [](const Vertex& vertex) { return !is_finite(vertex.position); })) {
        std::erase_if(triangles, [&](const uvec3& t) { return lost(t.x) || lost(t.y) || lost(t.z); });
    }
    for (Vertex& vertex : vertices) {
        if (!is_finite(vertex.position)) vertex.position = vec3(0);
        if (!is_finite(vertex.uv)) vertex.uv = vec2(0);
        vertex.normal = unit_or_zero(vertex.normal);
    }
    for (VertexExtra& extra : extras) {
        if (!is_finite(extra.tangent)) extra.tangent = vec4(0);
        if (!is_finite(extra.uv)) extra.uv = vec2(0);
        extra.colour = is_finite(extra.colour) ? glm::clamp(extra.colour, 0.0f, 1.0f) : vec4(1);
    }
    has_vertex_alpha = std::ranges::any_of(extras, [](const VertexExtra& extra) { return extra.colour.w < 1; });
    bounds = {};
    for (const uvec3& triangle : triangles) {
        for (int corner = 0; corner < 3; ++corner) bounds.add(vertices[triangle[corner]].position);
    }
}

Geometry deform(const Geometry& source, std::span<const float> weights, std::span<const dmat4> joints) {
    Geometry result{.vertices = source.vertices, .extras = source.extras, .triangles = source.triangles};
    for (size_t i = 0; i < std::min(weights.size(), source.morph_targets.size()); ++i) {
        if (weights[i] != 0) morph(result, source.morph_targets[i], weights[i]);
    }
    if (!joints.empty() && !source.influences.empty()) skin(result, source.influences, joints);
    result.finish();
    return result;
}

}  // namespace candela
