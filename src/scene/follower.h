#pragma once

#include <set>

#include "scene/appearance.h"

namespace candela {

// Takes one snapshot of a scene after another. Each costs only what has changed or moves, and the lights and cameras.
// An entity's shapes are still ones until it first moves, unless it has Moves.
class Follower {
public:
    // Its animations are taken `seconds_ago` before the scene's time.
    Snapshot take_snapshot(const Scene& scene, float seconds_ago = 0);

    // Of the last snapshot, by PlacedGeometry::object less 1. An entity of a scene file gives its name to its nodes'.
    [[nodiscard]] std::vector<std::string> object_names(const Scene& scene) const;
    [[nodiscard]] Entity entity_of(uint32_t object) const {
        return std::prev(objects_.upper_bound(object - 1))->second;
    }

private:
    using Rank = uint64_t;

    struct Followed {
        Entity entity;
        PosedModel posed;
        std::string variant;
        bool moves = false;
        PosedModel::Before before;
        uvec2 still_run{0};  // Where its shapes begin and end among the still ones.
    };

    void follow(const Scene& scene, Entity entity, double time);
    void follow_model(const Scene& scene, Entity entity, double time);
    void add(Rank rank, Followed followed);
    void drop(Rank rank);
    void set_moving(Rank rank, Followed& followed);
    void drop_entity(Entity entity);
    void gather_materials();
    void gather_shapes();
    void add_fixtures(const Scene& scene, Entity entity, Snapshot& snapshot) const;

    uint64_t revision_ = 0;
    std::optional<double> time_;
    Appearances appearances_;
    std::unordered_map<Entity, Rank> ranks_;
    std::map<Rank, Followed> models_;  // The visible ones.
    std::set<Rank> moving_models_;     // Those with any shape that moves.
    std::map<Rank, Entity> animated_;
    std::map<Rank, Entity> fixtures_;     // Those with a light, a camera or a volume.
    std::map<uint32_t, Entity> objects_;  // By where each one's begin.
    uint32_t object_count_ = 0;

    // Where each model's materials begin. They stay after its last entity goes, so that nothing else need change.
    std::map<std::shared_ptr<const Model>, size_t> first_materials_;
    std::shared_ptr<const Shapes> still_;
    std::vector<uint32_t> gone_;
    std::shared_ptr<const Shapes> moving_;
    std::shared_ptr<const Table<Material>> materials_;
};

inline Snapshot take_snapshot(const Scene& scene) { return Follower().take_snapshot(scene); }

}  // namespace candela
