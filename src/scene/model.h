#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/id.h"
#include "scene/components.h"
#include "scene/geometry.h"
#include "scene/material.h"

namespace candela {

struct Primitive {
    std::shared_ptr<const Geometry> geometry;
    MaterialId material;
    std::vector<MaterialId> variant_materials;  // By variant; missing or empty where `material` stays.
    dvec3 origin{0};  // Of the geometry, in the mesh. It keeps floats small. A skinned one has none.
};

struct Mesh {
    std::vector<Primitive> primitives;
};

struct Node;
using NodeId = Id<Node>;

struct Skin {
    std::vector<NodeId> joints;
    std::vector<dmat4> joint_from_mesh;
};

struct Node {
    std::string name;
    NodeId parent;
    std::optional<dmat4> matrix;  // Stands in for the transform, and may shear.
    Id<Mesh> mesh;
    Id<Skin> skin;
    Id<Camera> camera;
    Id<Light> light;
    std::vector<Transform> instances;  // If there are any, the mesh is drawn once for each.
};

// What an animation can change in a node.
struct NodeState {
    Transform transform;
    std::vector<float> weights;
    bool visible = true;
};

// All that an animation can change in a model.
struct Pose {
    std::vector<NodeState> nodes;
    Table<Material> materials;
    Table<Camera> cameras;
    Table<Light> lights;
};

struct Channel {
    enum class Interpolation : uint8_t { step, linear, cubic };

    std::string target;  // Equal for channels that change the same thing.
    std::function<void(Pose&, std::span<const float>)> apply;
    NodeId node;  // These two are what it changes, if either.
    MaterialId material;
    Interpolation interpolation = Interpolation::linear;
    bool rotation = false;      // The values are quaternions.
    std::vector<float> times;   // At least one, in order.
    std::vector<float> values;  // For each time a value or, if cubic, an in-tangent, a value and an out-tangent.
};

struct Animation {
    std::string name;
    std::vector<Channel> channels;
};

// What a model or a scene was read from.
struct Provenance {
    std::vector<std::filesystem::path> sources;                          // Its file, and those that it refers to.
    std::vector<std::pair<std::string, std::filesystem::path>> unfound;  // References, and the folders they start at.
    Warnings warnings;
};

// A model file's content. It never changes once loaded, so entities and threads share it.
struct Model : Provenance {
    Table<Node> nodes;
    std::vector<NodeId> order;  // Every node, parents before their children.
    std::vector<NodeId> shown;  // Those of them that are in the model's scene.
    dmat4 model_from_file{1};   // Into metres, with Y up.
    Table<Mesh> meshes;
    Table<Skin> skins;
    Pose rest;
    std::vector<Animation> animations;
    std::vector<std::string> variants;
    std::vector<std::string> scenes;
};

}  // namespace candela
