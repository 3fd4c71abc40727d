#pragma once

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

    // Drops triangles that have a corner which is not finite, mends other stray values, and finds the bounds.
    void finish();
};

// `source` under morph weights and then joint matrices. Either may be empty.
Geometry deform(const Geometry& source, std::span<const float> weights, std::span<const dmat4> joints);

}  // namespace candela
