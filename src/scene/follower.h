#pragma once

#include "scene/posed_model.h"
#include "scene/scene.h"

namespace candela {

// Takes one snapshot of a scene after another. Each costs only what has changed in the scene's models.
class Follower {
public:
    // Its animations are taken `seconds_ago` before the times that they are set to.
    Snapshot take_snapshot(const Scene& scene, float seconds_ago = 0);

    // Of the last snapshot, by PlacedGeometry::object less 1.
    [[nodiscard]] std::vector<std::string> object_names() const;

private:
    struct Followed {
        PosedModel posed;
        std::string variant;
    };

    // Brings the model at a place in the list up to date, and drops the parts that this outdates.
    void follow(size_t place, const ModelInstance& instance, float time, const dmat4& world_from_model);
    void forget_all();
    [[nodiscard]] std::shared_ptr<const Shapes> gather_shapes(PosedModel::Part part) const;

    std::vector<Followed> models_;  // The visible ones, in the scene's order.
    std::shared_ptr<const Shapes> still_;
    std::shared_ptr<const Shapes> moving_;
    std::shared_ptr<const Table<Material>> materials_;
};

inline Snapshot take_snapshot(const Scene& scene) { return Follower().take_snapshot(scene); }

}  // namespace candela
