#include "scene/posed_model.h"

#include <algorithm>

#include "scene/animation.h"

namespace candela {

PosedModel::PosedModel(std::shared_ptr<const Model> model, const dmat4& world_from_model, float time)
    : model_(std::move(model)),
      world_from_model_(world_from_model),
      time_(time),
      channels_(playing_channels(*model_)),
      pose_(model_->rest),
      world_from_node_(model_->nodes.size()),
      visible_(model_->nodes.size()) {
    std::vector<bool> moves(model_->nodes.size());
    for (const Channel* channel : channels_) {
        channel->apply(pose_, sample_channel(*channel, time));
        if (channel->node) moves[channel->node.index()] = true;
        shapes_move_ |= channel->changes_material;
    }
    for (const NodeId id : model_->order) {
        const NodeId parent = model_->nodes[id].parent;
        if (parent && moves[parent.index()]) moves[id.index()] = true;
        if (moves[id.index()]) moving_.push_back(id);
    }
    for (const NodeId id : model_->shown) {
        const Node& node = model_->nodes[id];
        if (node.light) lights_.push_back(id);
        if (node.camera) cameras_.push_back(id);
        shapes_move_ |= node.mesh && (moves[id.index()] || (node.skin && !moving_.empty()));
    }
    std::ranges::stable_sort(cameras_, {}, [&](NodeId id) { return model_->nodes[id].camera.index(); });
    place_nodes(model_->order);
}

bool PosedModel::set_time(float time) {
    if (time == time_) return false;
    time_ = time;
    for (const Channel* channel : channels_) channel->apply(pose_, sample_channel(*channel, time));
    place_nodes(moving_);
    return shapes_move_;
}

void PosedModel::place_nodes(std::span<const NodeId> nodes) {
    for (const NodeId id : nodes) {
        const Node& node = model_->nodes[id];
        const NodeState& state = pose_.nodes[id.index()];
        const dmat4& world_from_parent = node.parent ? world_from_node_[node.parent.index()] : world_from_model_;
        world_from_node_[id.index()] = world_from_parent * (node.matrix ? *node.matrix : state.transform.matrix());
        visible_[id.index()] = state.visible && (!node.parent || visible_[node.parent.index()]);
    }
}

void PosedModel::add_shapes(Shapes& shapes, std::string_view variant) const {
    const auto number = static_cast<size_t>(std::ranges::find(model_->variants, variant) - model_->variants.begin());
    const size_t first_material = shapes.materials.size();
    shapes.materials.append_range(pose_.materials);
    for (const NodeId id : model_->shown) {
        if (model_->nodes[id].mesh && visible_[id.index()]) add_mesh(shapes, id, number, first_material);
    }
}

void PosedModel::add_lights_and_cameras(Snapshot& snapshot) const {
    for (const NodeId id : lights_) {
        if (visible_[id.index()])
            add_light(snapshot, pose_.lights[model_->nodes[id].light], world_from_node_[id.index()]);
    }
    for (const NodeId id : cameras_) {
        const Node& node = model_->nodes[id];
        add_camera(snapshot, pose_.cameras[node.camera], node.name, world_from_node_[id.index()]);
    }
}

void PosedModel::add_mesh(Shapes& shapes, NodeId id, size_t variant, size_t first_material) const {
    const Node& node = model_->nodes[id];
    const std::vector<float>& weights = pose_.nodes[id.index()].weights;
    const bool morphed = std::ranges::any_of(weights, [](float weight) { return weight != 0; });

    // Joints alone place a skinned mesh. It is skinned about its first joint, to keep floats precise.
    dmat4 world_from_skin(1);
    std::vector<dmat4> joints;
    if (node.skin) {
        const Skin& skin = model_->skins[node.skin];
        world_from_skin[3] = world_from_node_[skin.joints[0].index()][3];
        for (size_t i = 0; i < skin.joints.size(); ++i) {
            joints.push_back(glm::inverse(world_from_skin) * world_from_node_[skin.joints[i].index()] *
                             skin.joint_from_mesh[i]);
        }
    }

    for (const Primitive& primitive : model_->meshes[node.mesh].primitives) {
        std::shared_ptr<const Geometry> geometry = primitive.geometry;
        const bool skinned = node.skin && !geometry->influences.empty();
        if (skinned || (morphed && !geometry->morph_targets.empty())) {
            geometry = std::make_shared<Geometry>(deform(*geometry, weights, joints));
        }
        if (geometry->triangles.empty()) continue;
        const bool varied = variant < primitive.variant_materials.size() && primitive.variant_materials[variant];
        const MaterialId material = varied ? primitive.variant_materials[variant] : primitive.material;
        const auto add = [&](const dmat4& matrix) {
            if (!is_finite(matrix)) return;
            shapes.geometries.push_back({geometry, MaterialId(first_material + material.index()), matrix});
        };
        const dmat4& world_from_mesh = skinned ? world_from_skin : world_from_node_[id.index()];
        if (node.instances.empty()) add(world_from_mesh);
        for (const Transform& instance : node.instances) add(world_from_mesh * instance.matrix());
    }
}

void add_light(Snapshot& snapshot, const Light& light, const dmat4& world_from_light) {
    const dvec3 direction = unit_or_zero(-dvec3(world_from_light[2]));
    if (!is_finite(world_from_light) || (direction == dvec3(0) && light.kind != Light::Kind::point)) return;
    snapshot.lights.push_back({light, dvec3(world_from_light[3]), direction});
}

void add_camera(Snapshot& snapshot, const Camera& camera, const std::string& node_name, const dmat4& world_from_node) {
    const dvec3 back = unit_or_zero(dvec3(world_from_node[2]));
    const dvec3 right = unit_or_zero(glm::cross(dvec3(world_from_node[1]), back));
    dmat4 rigid(1);
    if (right != dvec3(0)) rigid = dmat3(right, glm::cross(back, right), back);
    if (is_finite(world_from_node)) rigid[3] = world_from_node[3];
    snapshot.cameras.push_back({camera, node_name, rigid});
}

}  // namespace candela
