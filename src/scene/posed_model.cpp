#include "scene/posed_model.h"

#include <algorithm>

#include "scene/animation.h"

namespace candela {

PosedModel::PosedModel(std::shared_ptr<const Model> model, const dmat4& world_from_model, float time,
                       std::optional<size_t> animation)
    : model_(std::move(model)),
      world_from_model_(world_from_model),
      time_(time),
      animation_(animation),
      channels_(playing_channels(*model_, animation)),
      pose_(model_->rest),
      world_from_node_(model_->nodes.size()),
      visible_(model_->nodes.size()) {
    std::vector<bool> moves(model_->nodes.size());
    for (const Channel* channel : channels_) {
        channel->apply(pose_, sample_channel(*channel, time));
        if (channel->node) moves[channel->node.index()] = true;
        with_time_.materials |= static_cast<bool>(channel->material);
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
        if (!node.mesh) continue;
        const bool morphed =
            std::ranges::any_of(pose_.nodes[id.index()].weights, [](float weight) { return weight != 0; });
        meshes_[static_cast<size_t>(moves[id.index()] || node.skin || morphed ? Part::moving : Part::still)].push_back(
            id);
        with_time_.moving |= moves[id.index()] || (node.skin && !moving_.empty());
    }
    for (const Node& node : model_->nodes)
        objects_before_.push_back(objects_before_.back() +
                                  (node.mesh ? std::max<size_t>(node.instances.size(), 1) : 0));
    std::ranges::stable_sort(cameras_, {}, [&](NodeId id) { return model_->nodes[id].camera.index(); });
    place_nodes(model_->order);
}

PosedModel::Changes PosedModel::set_time(float time) {
    if (time == time_) return {};
    time_ = time;
    for (const Channel* channel : channels_) channel->apply(pose_, sample_channel(*channel, time));
    place_nodes(moving_);
    return with_time_;
}

void PosedModel::place_nodes(std::span<const NodeId> nodes) {
    const dmat4 world_from_file = world_from_model_ * model_->model_from_file;
    for (const NodeId id : nodes) {
        const Node& node = model_->nodes[id];
        const NodeState& state = pose_.nodes[id.index()];
        const dmat4& world_from_parent = node.parent ? world_from_node_[node.parent.index()] : world_from_file;
        world_from_node_[id.index()] = world_from_parent * (node.matrix ? *node.matrix : state.transform.matrix());
        visible_[id.index()] = state.visible && (!node.parent || visible_[node.parent.index()]);
    }
}

void PosedModel::add_shapes(Shapes& shapes, Part part, std::string_view variant, Before before) const {
    const auto number = static_cast<size_t>(std::ranges::find(model_->variants, variant) - model_->variants.begin());
    for (const NodeId id : meshes_[static_cast<size_t>(part)]) {
        if (visible_[id.index()]) add_mesh(shapes, id, part, number, before);
    }
}

void PosedModel::add_object_names(std::vector<std::string>& names) const {
    for (const Node& node : model_->nodes) {
        if (node.mesh) names.insert(names.end(), std::max<size_t>(node.instances.size(), 1), node.name);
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

void PosedModel::add_mesh(Shapes& shapes, NodeId id, Part part, size_t variant, Before before) const {
    const Node& node = model_->nodes[id];
    std::shared_ptr<Deformation> deformation;
    if (part == Part::moving && (node.skin || !pose_.nodes[id.index()].weights.empty())) {
        deformation = std::make_shared<Deformation>(pose_.nodes[id.index()].weights);
        for (float& weight : deformation->weights) weight = std::isfinite(weight) ? weight : 0;
    }

    // Joints alone place a skinned mesh. It is skinned about its first joint, to keep floats precise.
    dmat4 world_from_skin(1);
    if (node.skin) {
        const Skin& skin = model_->skins[node.skin];
        world_from_skin[3] = world_from_node_[skin.joints[0].index()][3];
        const dmat4 skin_from_world = glm::inverse(world_from_skin);
        for (size_t i = 0; i < skin.joints.size(); ++i) {
            const mat4 joint = skin_from_world * world_from_node_[skin.joints[i].index()] * skin.joint_from_mesh[i];
            deformation->joints.emplace_back(is_finite(dmat4(joint)) ? joint : mat4(0));
        }
    }

    for (const Primitive& primitive : model_->meshes[node.mesh].primitives) {
        const std::shared_ptr<const Geometry>& geometry = primitive.geometry;
        const bool skinned = node.skin && !geometry->influences.empty();
        const bool deformed = skinned || !geometry->morph_targets.empty();
        if (geometry->triangles.empty()) continue;
        const bool varied = variant < primitive.variant_materials.size() && primitive.variant_materials[variant];
        const MaterialId material = varied ? primitive.variant_materials[variant] : primitive.material;
        uint32_t object = before.objects + objects_before_[id.index()];
        const auto add = [&](dmat4 matrix) {
            ++object;
            matrix[3] = matrix * dvec4(primitive.origin, 1);
            if (!is_finite(matrix)) return;
            shapes.add({geometry, MaterialId(before.materials + material.index()), matrix,
                        deformed ? deformation : nullptr, object});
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
