#include "scene/posed_model.h"

#include <algorithm>

#include "scene/animation.h"

namespace candela {

PosedModel::PosedModel(std::shared_ptr<const Model> model, const dmat4& world_from_model, const Playback& playback)
    : model_(std::move(model)),
      world_from_model_(world_from_model),
      playback_(playback),
      channels_(playing_channels(*model_, playback.to.animation)),
      pose_{model_->rest.nodes, {}, model_->rest.cameras, model_->rest.lights},
      world_from_node_(model_->nodes.size()),
      visible_(model_->nodes.size()) {
    if (playback.from) fading_channels_ = playing_channels(*model_, playback.from->animation);
    std::vector<bool> moves(model_->nodes.size());
    for (const auto* channels : {&channels_, &fading_channels_}) {
        for (const Channel* channel : *channels) {
            if (channel->node) moves[channel->node.index()] = true;
            with_time_.materials |= static_cast<bool>(channel->material);
        }
    }
    if (with_time_.materials) pose_.materials = model_->rest.materials;
    for (const NodeId id : model_->order) {
        const NodeId parent = model_->nodes[id].parent;
        if (parent && moves[parent.index()]) moves[id.index()] = true;
        if (moves[id.index()]) moving_.push_back(id);
    }
    pose();
    for (const NodeId id : model_->shown) {
        const Node& node = model_->nodes[id];
        if (node.light) lights_.push_back(id);
        if (node.camera) cameras_.push_back(id);
        if (!node.mesh) continue;
        const bool morphed =
            std::ranges::any_of(pose_.nodes[id.index()].weights, [](float weight) { return weight != 0; });
        meshes_[moves[id.index()] || node.skin || morphed ? 1 : 0].push_back(id);
        with_time_.moving |= moves[id.index()] || (node.skin && !moving_.empty());
    }
    for (const Node& node : model_->nodes)
        objects_before_.push_back(objects_before_.back() +
                                  (node.mesh ? std::max<size_t>(node.instances.size(), 1) : 0));
    std::ranges::stable_sort(cameras_, {}, [&](NodeId id) { return model_->nodes[id].camera.index(); });
    place_nodes(model_->order);
}

// Only nodes fade. All else that an animation changes is as the later one has it.
void PosedModel::pose() {
    const auto play = [&](std::span<const Channel* const> channels, float time) {
        for (const Channel* channel : channels) channel->apply(pose_, sample_channel(*channel, time));
    };
    if (!playback_.from) return play(channels_, playback_.to.time);
    for (const NodeId id : moving_) pose_.nodes[id.index()] = model_->rest.nodes[id.index()];
    play(fading_channels_, playback_.from->time);
    std::vector<NodeState> earlier;
    earlier.reserve(moving_.size());
    for (const NodeId id : moving_)
        earlier.push_back(std::exchange(pose_.nodes[id.index()], model_->rest.nodes[id.index()]));
    play(channels_, playback_.to.time);
    const double share = playback_.share;
    for (const auto [id, from] : std::views::zip(moving_, earlier)) {
        NodeState& state = pose_.nodes[id.index()];
        state.transform = {
            glm::mix(from.transform.translation, state.transform.translation, share),
            glm::slerp(glm::normalize(from.transform.rotation), glm::normalize(state.transform.rotation), share),
            glm::mix(from.transform.scale, state.transform.scale, share)};
        for (auto [weight, before] : std::views::zip(state.weights, from.weights))
            weight = std::lerp(before, weight, playback_.share);
    }
}

bool PosedModel::plays(const Playback& playback) const {
    const auto fading = [](const Playback& one) {
        return one.from.transform([](const Playback::Track& track) { return track.animation.value_or(SIZE_MAX); });
    };
    return playback.to.animation == playback_.to.animation && fading(playback) == fading(playback_);
}

PosedModel::Changes PosedModel::set_playback(const Playback& playback) {
    if (std::exchange(playback_, playback) == playback) return {};
    pose();
    place_nodes(moving_);
    return with_time_;
}

void PosedModel::move_to(const dmat4& world_from_model) {
    world_from_model_ = world_from_model;
    place_nodes(model_->order);
}

bool PosedModel::has(Part part) const {
    return (part != Part::moving && !meshes_[0].empty()) || (part != Part::still && !meshes_[1].empty());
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
    for (const Part own : {Part::still, Part::moving}) {
        if (part != own && part != Part::both) continue;
        for (const NodeId id : meshes_[own == Part::moving ? 1 : 0]) {
            if (visible_[id.index()]) add_mesh(shapes, id, own, number, before);
        }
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
