#pragma once

// What Assimp finds in a file, as plain values that can pass from one process to another.

#include "io/cursor.h"
#include "scene/model.h"

namespace candela {

struct ImportedMap {
    auto members() { return std::tie(reference, embedded, wrap_u, wrap_v, uv_set, offset, scale, inverted); }

    std::string reference;  // Empty where there is no map.
    std::optional<uint32_t> embedded;
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    uint32_t uv_set = 0;
    vec2 offset{0};
    vec2 scale{1};
    bool inverted = false;
};

struct ImportedMaterial {
    auto members() { return std::tie(name, colour, emission, roughness, metallic, maps); }

    std::string name;
    vec4 colour{1};
    vec3 emission{0};
    float roughness = 1;
    float metallic = 0;
    std::vector<ImportedMap> maps;  // In the order of Maps.
};

struct ImportedMorph {
    auto members() { return std::tie(positions, normals); }

    std::vector<vec3> positions;
    std::vector<vec3> normals;
};

struct ImportedMesh {
    auto members() {
        return std::tie(material, vertices, extras, triangles, lines, points, influences, joints, joint_from_mesh,
                        morphs, weights);
    }

    uint32_t material = 0;
    std::vector<Vertex> vertices;
    std::vector<VertexExtra> extras;
    std::vector<uvec3> triangles;
    std::vector<uvec2> lines;
    std::vector<uint32_t> points;
    std::vector<Influence> influences;
    std::vector<NodeId> joints;
    std::vector<dmat4> joint_from_mesh;
    std::vector<ImportedMorph> morphs;
    std::vector<float> weights;
};

struct ImportedNode {
    auto members() { return std::tie(name, parent, matrix, transform, meshes, camera, camera_axes); }

    std::string name;
    NodeId parent;
    std::optional<dmat4> matrix;  // Where it is not animated.
    Transform transform;
    std::vector<uint32_t> meshes;
    std::optional<vec2> camera;  // Its vertical field of view, or else 0 and half of its height.
    dmat4 camera_axes{1};
};

struct ImportedChannel {
    auto members() { return std::tie(node, path, times, values); }

    uint32_t node = 0;
    std::string path;
    std::vector<float> times;
    std::vector<float> values;
};

struct ImportedAnimation {
    auto members() { return std::tie(name, channels); }

    std::string name;
    std::vector<ImportedChannel> channels;
};

struct Imported {
    auto members() { return std::tie(nodes, meshes, materials, images, animations, unit, lights); }

    std::vector<ImportedNode> nodes;  // Parents before their children.
    std::vector<ImportedMesh> meshes;
    std::vector<ImportedMaterial> materials;
    std::vector<std::string> images;
    std::vector<ImportedAnimation> animations;
    double unit = 1;
    uint32_t lights = 0;
};

// `format` is the usual extension. Without `stand_up`, the file's own up axis is ignored. It is for a
// process that is about to end, and frees nothing.
Imported import_with_assimp(Bytes bytes, const char* format, bool stand_up);

// Passes each plain part of a value to copy(address, size), and each list to fit(list) before its items.
template <class T>
void for_each_part(T& value, const auto& copy, const auto& fit) {
    if constexpr (std::is_trivially_copyable_v<T>) {
        copy(&value, sizeof(T));
    } else if constexpr (requires { value.members(); }) {
        std::apply([&](auto&... member) { (for_each_part(member, copy, fit), ...); }, value.members());
    } else if constexpr (fit(value); std::is_trivially_copyable_v<typename T::value_type>) {
        if (!value.empty()) copy(value.data(), value.size() * sizeof(value[0]));
    } else {
        for (auto& item : value) for_each_part(item, copy, fit);
    }
}

}  // namespace candela
