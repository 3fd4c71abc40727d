#pragma once

#include <map>
#include <span>
#include <vector>

#include "core/math.h"

namespace candela {

struct Vertex {
    vec3 position{0};
    vec3 normal{0};  // Zero where the triangle's own normal is to be used.
    vec2 uv{0};
};

// What only some meshes have.
struct VertexExtra {
    vec4 tangent{0};  // Zero where the tangent is to come from the UVs.
    vec4 colour{1};
    vec2 uv{0};  // The second set.
};

// Each stream is empty or has an entry for each vertex.
struct MorphTarget {
    std::vector<vec3> positions;
    std::vector<vec3> normals;
    std::vector<vec3> tangents;
    std::vector<vec4> colours;
    std::vector<vec2> uvs0;
    std::vector<vec2> uvs1;
};

struct Influence {
    uint32_t joint = 0;
    float weight = 0;

    bool operator==(const Influence&) const = default;
};

// Morph weights, and then joint matrices. Either may be empty.
struct Deformation {
    std::vector<float> weights;
    std::vector<glm::mat4x3> joints;

    bool operator==(const Deformation&) const = default;
};

// Triangles with one material. Front faces wind counter-clockwise.
struct Geometry {
    std::vector<Vertex> vertices;
    std::vector<VertexExtra> extras;  // Empty, or one for each vertex.
    std::vector<uvec3> triangles;
    std::vector<MorphTarget> morph_targets;
    std::vector<Influence> influences;  // The same number for each vertex.
    Bounds bounds;
    bool has_vertex_alpha = false;
    bool has_second_uvs = false;
    std::map<uint32_t, Bounds> joint_bounds;  // Of the vertices that each joint moves.
    Bounds unskinned_bounds;                  // Of those that none does.
    std::vector<Bounds> morph_bounds;         // Of each target's steps.

    // Makes the vertices copies of these ones, with all that each has. It leaves the triangles as they are.
    void copy_vertices(std::span<const uint32_t> sources);

    // Drops triangles that have a corner with no place, mends other stray values, and finds the bounds.
    void finish();

    // Whether a cut-out or a blend needs its extras, which are often only tangents.
    [[nodiscard]] bool extras_may_cut() const { return has_vertex_alpha || has_second_uvs || !morph_targets.empty(); }

    // A box that holds it, found without moving any vertex.
    [[nodiscard]] WorldBounds bounds_under(const Deformation& deformation) const;
};

}  // namespace candela
