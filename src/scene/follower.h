#pragma once

#include "scene/posed_model.h"
#include "scene/scene.h"

namespace candela {

// Takes one snapshot of a scene after another. While no mesh or material changes, they all share one Shapes.
class Follower {
public:
    Snapshot take_snapshot(const Scene& scene);

private:
    struct Followed {
        PosedModel posed;
        std::string variant;
    };

    // Brings the model at a place in the list up to date, and says whether its shapes changed.
    bool follow(size_t place, const ModelInstance& instance, const dmat4& world_from_model);

    std::vector<Followed> models_;  // The visible ones, in the scene's order.
    std::shared_ptr<const Shapes> shapes_;
};

inline Snapshot take_snapshot(const Scene& scene) { return Follower().take_snapshot(scene); }

}  // namespace candela
