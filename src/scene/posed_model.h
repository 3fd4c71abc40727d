#pragma once

#include <array>

#include "scene/model.h"
#include "scene/snapshot.h"

namespace candela {

// Which of a model's animations play, and how far they are.
struct Playback {
    struct Track {
        std::optional<size_t> animation;  // As playing_channels() takes it.
        float time = 0;

        bool operator==(const Track&) const = default;
    };

    Track to;
    std::optional<Track> from;  // One that fades out.
    float share = 1;            // Of `to`.

    bool operator==(const Playback&) const = default;
};

// A model, placed in the world at one moment. Going to another moment costs only what its animations move.
class PosedModel {
public:
    // A bit each.
    enum class Part : uint8_t { still = 1, moving, both };

    // What may be different after a change of time.
    struct Changes {
        bool moving = false;
        bool materials = false;
    };

    PosedModel(std::shared_ptr<const Model> model, const dmat4& world_from_model, const Playback& playback);

    // Whether set_playback() can take it there.
    [[nodiscard]] bool plays(const Playback& playback) const;
    Changes set_playback(const Playback& playback);
    void move_to(const dmat4& world_from_model);

    [[nodiscard]] const std::shared_ptr<const Model>& model() const { return model_; }
    [[nodiscard]] const dmat4& world_from_model() const { return world_from_model_; }
    [[nodiscard]] bool has(Part part) const;
    [[nodiscard]] bool is_animated() const { return !channels_.empty() || playback_.from; }
    [[nodiscard]] bool has_lights_or_cameras() const { return !lights_.empty() || !cameras_.empty(); }

    // They are the model's own unless an animation changes them.
    [[nodiscard]] bool has_own_materials() const { return with_time_.materials; }
    [[nodiscard]] const Table<Material>& materials() const {
        return has_own_materials() ? pose_.materials : model_->rest.materials;
    }

    // Where its materials and its objects begin.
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
    void pose();
    void place_nodes(std::span<const NodeId> nodes);
    void add_mesh(Shapes& shapes, NodeId id, Part part, size_t variant, Before before) const;

    std::shared_ptr<const Model> model_;
    dmat4 world_from_model_;
    Playback playback_;
    std::vector<const Channel*> channels_;
    std::vector<const Channel*> fading_channels_;
    Pose pose_;
    std::vector<dmat4> world_from_node_;
    std::vector<bool> visible_;
    std::vector<uint32_t> objects_before_{0};    // Each node, and then in all.
    std::vector<NodeId> moving_;                 // Parents before their children.
    std::array<std::vector<NodeId>, 2> meshes_;  // Still, and moving.
    std::vector<NodeId> lights_;
    std::vector<NodeId> cameras_;
    Changes with_time_;
};

// These leave out a light that has no place or direction, and a camera's scale, as glTF does.
void add_light(Snapshot& snapshot, const Light& light, const dmat4& world_from_light);
void add_camera(Snapshot& snapshot, const Camera& camera, const std::string& node_name, const dmat4& world_from_node);

}  // namespace candela
