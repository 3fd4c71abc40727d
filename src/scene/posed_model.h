#pragma once

#include <array>

#include "scene/model.h"
#include "scene/snapshot.h"

namespace candela {

// A model, placed in the world at one moment. Going to another moment costs only what its animations move.
class PosedModel {
public:
    enum class Part : uint8_t { still, moving };

    // What may be different after a change of time.
    struct Changes {
        bool moving = false;
        bool materials = false;
    };

    PosedModel(std::shared_ptr<const Model> model, const dmat4& world_from_model, float time,
               std::optional<size_t> animation);

    [[nodiscard]] bool is(const Model& model, const dmat4& world_from_model, std::optional<size_t> animation) const {
        return model_.get() == &model && world_from_model_ == world_from_model && animation_ == animation;
    }

    Changes set_time(float time);

    [[nodiscard]] const Table<Material>& materials() const { return pose_.materials; }

    // How many materials and objects the models before this one have.
    struct Before {
        size_t materials = 0;
        uint32_t objects = 0;
    };
    void add_shapes(Shapes& shapes, Part part, std::string_view variant, Before before) const;

    // An object is a node with a mesh, or one of that node's instances.
    [[nodiscard]] uint32_t object_count() const { return objects_before_.back(); }
    void add_object_names(std::vector<std::string>& names) const;

    void add_lights_and_cameras(Snapshot& snapshot) const;

private:
    void place_nodes(std::span<const NodeId> nodes);
    void add_mesh(Shapes& shapes, NodeId id, Part part, size_t variant, Before before) const;

    std::shared_ptr<const Model> model_;
    dmat4 world_from_model_;
    float time_;
    std::optional<size_t> animation_;
    std::vector<const Channel*> channels_;
    Pose pose_;
    std::vector<dmat4> world_from_node_;
    std::vector<bool> visible_;
    std::vector<uint32_t> objects_before_{0};    // Each node, and then in all.
    std::vector<NodeId> moving_;                 // Parents before their children.
    std::array<std::vector<NodeId>, 2> meshes_;  // By part.
    std::vector<NodeId> lights_;
    std::vector<NodeId> cameras_;
    Changes with_time_;
};

// These leave out a light that has no place or direction, and a camera's scale, as glTF does.
void add_light(Snapshot& snapshot, const Light& light, const dmat4& world_from_light);
void add_camera(Snapshot& snapshot, const Camera& camera, const std::string& node_name, const dmat4& world_from_node);

}  // namespace candela
