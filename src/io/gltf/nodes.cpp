#include <algorithm>

#include <glm/gtc/type_ptr.hpp>

#include "core/limits.h"
#include "io/gltf/accessor.h"
#include "io/gltf/properties.h"
#include "io/gltf/readers.h"

namespace candela::gltf {
namespace {

template <class T>
Id<T> optional_id(const Json& json, size_t count, std::string_view things) {
    return json ? Id<T>(json.index(count, things)) : Id<T>();
}

Camera read_camera(const Json& json) {
    Camera camera{.name = std::string(json["name"].text()), .orthographic = json["type"].text() == "orthographic"};
    read_properties(json, camera);
    const bool sees = camera.orthographic ? camera.half_size.x != 0 && camera.half_size.y != 0
                                          : camera.vertical_fov > 0 && camera.vertical_fov < std::numbers::pi_v<float>;
    if (!sees) json.refuse("yfov must lie between 0 and pi radians, and xmag and ymag can't be 0");
    return camera;
}

Light read_light(const Json& json) {
    Light light;
    const std::string_view type = json["type"].text();
    if (type == "directional") {
        light.kind = Light::Kind::sun;
    } else if (type == "spot") {
        light.kind = Light::Kind::spot;
    } else if (type != "point") {
        json["type"].refuse("expected directional, point or spot");
    }
    read_properties(json, light);
    return light;
}

Skin read_skin(const Document& document, const Json& json, size_t node_count) {
    Skin skin;
    for (const Json& joint : json["joints"].items()) skin.joints.emplace_back(joint.index(node_count, "nodes"));
    if (skin.joints.empty()) json.refuse("the skin has no joints");
    skin.joint_from_mesh.assign(skin.joints.size(), dmat4(1));
    if (const Json index = json["inverseBindMatrices"]) {
        const Elements<float> matrices = read_floats(document, index, Selection{skin.joints.size()});
        if (matrices.width != 16) index.refuse("expected a MAT4 for each joint");
        for (size_t i = 0; i < skin.joints.size(); ++i)
            skin.joint_from_mesh[i] = glm::make_mat4(&matrices.values[16 * i]);
    }
    return skin;
}

Transform read_transform(const Json& json) {
    Transform transform;
    if (const auto v = json["translation"].numbers(3); !v.empty()) transform.translation = {v[0], v[1], v[2]};
    if (const auto v = json["rotation"].numbers(4); !v.empty()) transform.rotation = {v[3], v[0], v[1], v[2]};
    if (const auto v = json["scale"].numbers(3); !v.empty()) transform.scale = {v[0], v[1], v[2]};
    return transform;
}

std::vector<Transform> read_instances(const Document& document, const Json& attributes) {
    std::vector<Transform> instances;
    const auto read = [&](std::string_view name, size_t width, const auto& assign) {
        const Json index = attributes[name];
        if (!index) return;
        const Elements<float> elements = read_floats(document, index);

        if (instances.empty()) instances.resize(elements.count());
        if (elements.width != width || elements.count() != instances.size())
            index.refuse("expected a VEC{} for each instance", width);
        for (size_t i = 0; i < instances.size(); ++i) assign(instances[i], elements.get(i, vec4(0)));
    };
    read("TRANSLATION", 3, [](Transform& to, vec4 v) { to.translation = v; });
    read("ROTATION", 4, [](Transform& to, vec4 v) { to.rotation = dquat(v.w, v.x, v.y, v.z); });
    read("SCALE", 3, [](Transform& to, vec4 v) { to.scale = v; });
    return instances;
}

void check_instance_counts(const Document& document, const std::vector<Json>& nodes) {
    size_t total = 0;
    for (const Json& node : nodes) {
        size_t most = 0;
        for (const char* name : {"TRANSLATION", "ROTATION", "SCALE"}) {
            if (const Json index = node.extension("EXT_mesh_gpu_instancing")["attributes"][name])
                most = std::max(most, document.count_of(index));
        }
        total += most;
        if (total > limits::instances) node.refuse("the limit is {} instances", limits::instances);
    }
}

// Sets each node's parent, and the model's order.
void link(const std::vector<Json>& nodes, Model& model) {
    std::vector<std::vector<NodeId>> children(nodes.size());
    for (size_t i = 0; i < nodes.size(); ++i) {
        for (const Json& json : nodes[i]["children"].items()) {
            const NodeId child(json.index(nodes.size(), "nodes"));
            NodeId& parent = model.nodes[child].parent;
            if (parent == NodeId(i)) continue;
            if (parent) json.refuse("node {} already has a parent, node {}", child.index(), parent.index());
            parent = NodeId(i);
            children[i].push_back(child);
        }
    }
    for (size_t i = 0; i < nodes.size(); ++i) {
        if (!model.nodes[i].parent) model.order.emplace_back(i);
    }
    for (size_t i = 0; i < model.order.size(); ++i) model.order.append_range(children[model.order[i].index()]);
    if (model.order.size() < nodes.size()) fail("nodes: their children form a cycle, so a node is its own ancestor");
}

// A file that names no scene shows its first, and one that has none shows every node.
void choose_shown(const Json& root, std::string_view wanted, Model& model) {
    const std::vector<Json> scenes = root["scenes"].items();
    for (const Json& scene : scenes) model.scenes.emplace_back(scene["name"].text());
    std::vector<bool> shown(model.nodes.size(), scenes.empty());
    if (!scenes.empty()) {
        const size_t usual = root["scene"] ? root["scene"].index(scenes.size(), "scenes") : 0;
        const Json& scene = scenes[wanted.empty() ? usual : find_named(wanted, model.scenes, "scene")];
        for (const Json& node : scene["nodes"].items()) shown[node.index(shown.size(), "nodes")] = true;
    }
    for (const NodeId id : model.order) {
        const NodeId parent = model.nodes[id].parent;
        if (parent && shown[parent.index()]) shown[id.index()] = true;
        if (shown[id.index()]) model.shown.push_back(id);
    }
}

}  // namespace

void read_nodes(const Document& document, std::string_view scene, Model& model) {
    const Json& root = document.root();
    const std::vector<Json> nodes = root["nodes"].items();
    const std::vector<Json> meshes = root["meshes"].items();
    check_instance_counts(document, nodes);
    model.meshes.resize(meshes.size());
    for (const Json& json : root["cameras"].items()) model.rest.cameras.add(read_camera(json));
    for (const Json& json : root.extension("KHR_lights_punctual")["lights"].items())
        model.rest.lights.add(read_light(json));
    for (const Json& json : root["skins"].items()) model.skins.add(read_skin(document, json, nodes.size()));

    for (const Json& json : nodes) {
        Node node{
            .name = std::string(json["name"].text()),
            .mesh = optional_id<Mesh>(json["mesh"], meshes.size(), "meshes"),
            .skin = optional_id<Skin>(json["skin"], model.skins.size(), "skins"),
            .camera = optional_id<Camera>(json["camera"], model.rest.cameras.size(), "cameras"),
            .light =
                optional_id<Light>(json.extension("KHR_lights_punctual")["light"], model.rest.lights.size(), "lights"),
            .instances = read_instances(document, json.extension("EXT_mesh_gpu_instancing")["attributes"]),
        };
        // Some exporters write an identity matrix on a node that they also animate.
        if (const auto matrix = json["matrix"].numbers(16);
            !matrix.empty() && glm::make_mat4(matrix.data()) != dmat4(1)) {
            node.matrix = glm::make_mat4(matrix.data());
        }
        const Json weights = json["weights"] || !node.mesh ? json["weights"] : meshes[node.mesh.index()]["weights"];
        model.rest.nodes.push_back({.transform = read_transform(json),
                                    .weights = {std::from_range, weights.numbers()},
                                    .visible = json.extension("KHR_node_visibility")["visible"].flag(true)});
        model.nodes.add(std::move(node));
    }
    link(nodes, model);
    choose_shown(root, scene, model);
}

}  // namespace candela::gltf
