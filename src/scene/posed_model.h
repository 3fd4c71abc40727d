#pragma once

#include "scene/model.h"
#include "scene/snapshot.h"

namespace candela {

// A model, placed in the world at one moment. Going to another moment costs only what its animations move.
class PosedModel {
public:
    PosedModel(std::shared_ptr<const Model> model, const dmat4& world_from_model, float time);

    [[nodiscard]] bool is(const Model& model, const dmat4& world_from_model) const {
        return model_.get() == &model && world_from_model_ == world_from_model;
    }

    // Says whether any mesh or material may have changed.
    bool set_time(float time);

    void add_shapes(Shapes& shapes, std::string_view variant) const;
    void add_lights_and_cameras(Snapshot& snapshot) const;

private:
    void place_nodes(std::span<const NodeId> nodes);
    void add_mesh(Shapes& shapes, NodeId id, size_t variant, size_t first_material) const;

    std::shared_ptr<const Model> model_;
    dmat4 world_from_model_;
    float time_;
    std::vector<const Channel*> channels_;
    Pose pose_;
    std::vector<dmat4> world_from_node_;
    std::vector<bool> visible_;
    std::vector<NodeId> moving_;  // Parents before their children.
    std::vector<NodeId> lights_;
    std::vector<NodeId> cameras_;
    bool shapes_move_ = false;
};

// These leave out a light that has no place or direction, and a camera's scale, as glTF does.
void add_light(Snapshot& snapshot, const Light& light, const dmat4& world_from_light);
void add_camera(Snapshot& snapshot, const Camera& camera, const std::string& node_name, const dmat4& world_from_node);

}  // namespace candela
