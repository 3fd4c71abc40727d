#include "scene/snapshot.h"

#include <algorithm>

#include "scene/animation.h"
#include "scene/scene.h"

namespace candela {
namespace {

void place(Snapshot& snapshot, const Light& light, const dmat4& world_from_light) {
    const dvec3 direction = unit_or_zero(-dvec3(world_from_light[2]));
    if (!is_finite(world_from_light) || (direction == dvec3(0) && light.kind != Light::Kind::point)) return;
    snapshot.lights.push_back({light, dvec3(world_from_light[3]), direction});
}

// glTF's cameras ignore their node's scale.
PlacedCamera place(const Camera& camera, const std::string& node_name, const dmat4& world_from_node) {
    const dvec3 back = unit_or_zero(dvec3(world_from_node[2]));
    const dvec3 right = unit_or_zero(glm::cross(dvec3(world_from_node[1]), back));
    dmat4 rigid(1);
    if (right != dvec3(0)) rigid = dmat3(right, glm::cross(back, right), back);
    if (is_finite(world_from_node)) rigid[3] = world_from_node[3];
    return {camera, node_name, rigid};
}

class ModelPlacer {
public:
    ModelPlacer(Snapshot& snapshot, const ModelInstance& instance, const dmat4& world_from_model)
        : snapshot_(snapshot),
          model_(*instance.model),
          pose_(pose_at(model_, instance.time)),
          variant_(static_cast<size_t>(std::ranges::find(model_.variants, instance.variant) - model_.variants.begin())),
          first_material_(snapshot.materials.size()),
          world_from_node_(model_.nodes.size()),
          visible_(model_.nodes.size()) {
        for (const NodeId id : model_.order) {
            const Node& node = model_.nodes[id];
            const NodeState& state = pose_.nodes[id.index()];
            const dmat4& world_from_parent = node.parent ? world_from_node_[node.parent.index()] : world_from_model;
            world_from_node_[id.index()] = world_from_parent * (node.matrix ? *node.matrix : state.transform.matrix());
            visible_[id.index()] = state.visible && (!node.parent || visible_[node.parent.index()]);
        }
    }

    void place_all() {
        snapshot_.materials.append_range(pose_.materials);
        std::vector<NodeId> camera_nodes;
        for (const NodeId id : model_.shown) {
            const Node& node = model_.nodes[id];
            if (node.camera) camera_nodes.push_back(id);
            if (!visible_[id.index()]) continue;
            if (node.light) place(snapshot_, pose_.lights[node.light], world_from_node_[id.index()]);
            if (node.mesh) place_mesh(id);
        }
        std::ranges::stable_sort(camera_nodes, {}, [&](NodeId id) { return model_.nodes[id].camera.index(); });
        for (const NodeId id : camera_nodes) {
            const Node& node = model_.nodes[id];
            snapshot_.cameras.push_back(place(pose_.cameras[node.camera], node.name, world_from_node_[id.index()]));
        }
    }

private:
    void place_mesh(NodeId id) {
        const Node& node = model_.nodes[id];
        const std::vector<float>& weights = pose_.nodes[id.index()].weights;
        const bool morphed = std::ranges::any_of(weights, [](float weight) { return weight != 0; });

        // Joints alone place a skinned mesh. It is skinned about its first joint, to keep floats precise.
        dmat4 world_from_skin(1);
        std::vector<dmat4> joints;
        if (node.skin) {
            const Skin& skin = model_.skins[node.skin];
            world_from_skin[3] = world_from_node_[skin.joints[0].index()][3];
            for (size_t i = 0; i < skin.joints.size(); ++i) {
                joints.push_back(glm::inverse(world_from_skin) * world_from_node_[skin.joints[i].index()] *
                                 skin.joint_from_mesh[i]);
            }
        }

        for (const Primitive& primitive : model_.meshes[node.mesh].primitives) {
            std::shared_ptr<const Geometry> geometry = primitive.geometry;
            const bool skinned = node.skin && !geometry->influences.empty();
            if (skinned || (morphed && !geometry->morph_targets.empty())) {
                geometry = std::make_shared<Geometry>(deform(*geometry, weights, joints));
            }
            if (geometry->triangles.empty()) continue;
            const bool varied = variant_ < primitive.variant_materials.size() && primitive.variant_materials[variant_];
            const MaterialId material = varied ? primitive.variant_materials[variant_] : primitive.material;
            const auto add = [&](const dmat4& matrix) {
                if (!is_finite(matrix)) return;
                snapshot_.geometries.push_back({geometry, MaterialId(first_material_ + material.index()), matrix});
            };
            const dmat4& world_from_mesh = skinned ? world_from_skin : world_from_node_[id.index()];
            if (node.instances.empty()) add(world_from_mesh);
            for (const Transform& instance : node.instances) add(world_from_mesh * instance.matrix());
        }
    }

    Snapshot& snapshot_;
    const Model& model_;
    Pose pose_;
    size_t variant_;
    size_t first_material_;
    std::vector<dmat4> world_from_node_;
    std::vector<bool> visible_;
};

}  // namespace

Snapshot take_snapshot(const Scene& scene) {
    Snapshot snapshot;
    for (const Entity entity : scene.entities()) {
        const dmat4 world_from_entity = scene.world_from(entity);
        if (const auto* camera = scene.find<Camera>(entity)) {
            snapshot.cameras.push_back(place(*camera, scene.find<Name>(entity)->text, world_from_entity));
        }
        if (!scene.visible(entity)) continue;
        if (const auto* light = scene.find<Light>(entity)) place(snapshot, *light, world_from_entity);
        if (const auto* instance = scene.find<ModelInstance>(entity)) {
            ModelPlacer(snapshot, *instance, world_from_entity).place_all();
        }
    }
    for (const PlacedGeometry& placed : snapshot.geometries) {
        snapshot.bounds.add(transform_bounds(placed.world_from_object, placed.geometry->bounds));
    }
    return snapshot;
}

}  // namespace candela
