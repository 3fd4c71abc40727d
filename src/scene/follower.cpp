#include "scene/follower.h"

#include <unordered_set>
#include <utility>

namespace candela {
namespace {

using Part = PosedModel::Part;

template <class Component>
void add_volume(std::vector<Placed<Component>>& placed, const Scene& scene, Entity entity, const dmat4& world_from) {
    const auto* component = scene.find<Component>(entity);
    if (component != nullptr && is_finite(world_from) && glm::determinant(world_from) != 0)
        placed.push_back({*component, entt::to_integral(entity), world_from});
}

template <class... Components>
bool has_any(const Scene& scene, Entity entity) {
    return (scene.has<Components>(entity) || ...);
}

}  // namespace

void Follower::add(Rank rank, Followed followed) {
    const PosedModel& posed = followed.posed;
    if (!followed.moves && posed.has(Part::still)) still_.reset();
    if (posed.has(followed.moves ? Part::both : Part::moving)) {
        moving_models_.insert(rank);
        moving_.reset();
    }
    if (posed.is_animated()) animated_[rank] = followed.entity;
    const auto known = first_materials_.find(posed.model());
    if (known != first_materials_.end() && !posed.has_own_materials()) {
        followed.before.materials = known->second;
    } else {
        materials_.reset();
    }
    if (posed.object_count() > 0) objects_[followed.before.objects] = followed.entity;
    models_.emplace(rank, std::move(followed));
}

void Follower::drop(Rank rank) {
    const auto found = models_.find(rank);
    if (found == models_.end()) return;
    const Followed& followed = found->second;
    if (!followed.moves && followed.posed.has(Part::still)) still_.reset();
    if (moving_models_.erase(rank) > 0) moving_.reset();
    animated_.erase(rank);
    if (followed.posed.object_count() > 0) objects_.erase(followed.before.objects);
    models_.erase(found);
}

// The list of still shapes is made again only once much of it has gone.
void Follower::set_moving(Rank rank, Followed& followed) {
    followed.moves = true;
    if (followed.posed.has(Part::both)) moving_models_.insert(rank);
    moving_.reset();
    if (!still_) return;
    const uvec2 run = followed.still_run;
    gone_.insert_range(std::ranges::lower_bound(gone_, run.x), std::views::iota(run.x, run.y));
    if (2 * gone_.size() > still_->geometries.size()) still_.reset();
}

void Follower::drop_entity(Entity entity) {
    if (const auto known = ranks_.extract(entity)) {
        drop(known.mapped());
        fixtures_.erase(known.mapped());
    }
}

void Follower::follow_model(const Scene& scene, Entity entity, double time) {
    const Rank rank = scene.identity(entity).rank;
    Appearance appearance = scene.visible(entity) ? appearances_.of(scene, entity) : Appearance{};
    if (!appearance.model) return drop(rank);
    const dmat4 world_from_model = scene.world_from(entity);
    const Playback playback = playback_of(scene, entity, *appearance.model, time);
    bool moves = scene.inherits<Moves>(entity);
    std::optional<uint32_t> first_object;
    if (const auto found = models_.find(rank); found != models_.end()) {
        Followed& followed = found->second;
        PosedModel& posed = followed.posed;
        const bool moved = posed.world_from_model() != world_from_model;
        const bool same = posed.model() == appearance.model;
        moves |= followed.moves || moved;
        if (same && followed.variant == appearance.variant && posed.plays(playback)) {
            if (moves && !followed.moves) set_moving(rank, followed);
            const PosedModel::Changes changes = posed.set_playback(playback);
            if (moved) posed.move_to(world_from_model);
            if (changes.moving || (moved && posed.has(Part::both))) moving_.reset();
            if (changes.materials) materials_.reset();
            return;
        }
        if (same) first_object = followed.before.objects;
        drop(rank);
    }
    Followed fresh{entity, PosedModel(std::move(appearance.model), world_from_model, playback),
                   std::move(appearance.variant), moves};
    fresh.before.objects =
        first_object ? *first_object : std::exchange(object_count_, object_count_ + fresh.posed.object_count());
    add(rank, std::move(fresh));
}

void Follower::follow(const Scene& scene, Entity entity, double time) {
    const Rank rank = ranks_[entity] = scene.identity(entity).rank;
    follow_model(scene, entity, time);
    const auto model = models_.find(rank);
    if (has_any<Camera, Light, ReflectionProbe, PostVolume, IrradianceVolume>(scene, entity) ||
        (model != models_.end() && model->second.posed.has_lights_or_cameras())) {
        fixtures_[rank] = entity;
    } else {
        fixtures_.erase(rank);
    }
}

void Follower::gather_materials() {
    if (materials_) return;
    Table<Material> materials;
    first_materials_.clear();
    for (auto& [rank, model] : models_) {
        size_t first = materials.size();
        if (!model.posed.has_own_materials())
            first = first_materials_.try_emplace(model.posed.model(), first).first->second;
        if (first == materials.size()) materials.append_range(model.posed.materials());
        if (std::exchange(model.before.materials, first) == first) continue;
        if (!model.moves && model.posed.has(Part::still)) still_.reset();
        if (moving_models_.contains(rank)) moving_.reset();
    }
    materials_ = std::make_shared<const Table<Material>>(std::move(materials));
}

void Follower::gather_shapes() {
    if (!still_) {
        Shapes shapes;
        for (Followed& model : models_ | std::views::values) {
            const size_t first = shapes.geometries.size();
            if (!model.moves) model.posed.add_shapes(shapes, Part::still, model.variant, model.before);
            model.still_run = {first, shapes.geometries.size()};
        }
        gone_.clear();
        still_ = std::make_shared<const Shapes>(std::move(shapes));
    }
    if (!moving_) {
        Shapes shapes;
        for (const Rank rank : moving_models_) {
            const Followed& model = models_.at(rank);
            model.posed.add_shapes(shapes, model.moves ? Part::both : Part::moving, model.variant, model.before);
        }
        moving_ = std::make_shared<const Shapes>(std::move(shapes));
    }
}

void Follower::add_fixtures(const Scene& scene, Entity entity, Snapshot& snapshot) const {
    const dmat4 world_from_entity = scene.world_from(entity);
    if (const auto* camera = scene.find<Camera>(entity))
        add_camera(snapshot, *camera, scene.find<Name>(entity)->text, world_from_entity);
    if (!scene.visible(entity)) return;
    if (const auto* light = scene.find<Light>(entity)) add_light(snapshot, *light, world_from_entity);
    add_volume(snapshot.reflection_probes, scene, entity, world_from_entity);
    add_volume(snapshot.post_volumes, scene, entity, world_from_entity);
    add_volume(snapshot.irradiance_volumes, scene, entity, world_from_entity);
    if (const auto model = models_.find(scene.identity(entity).rank); model != models_.end())
        model->second.posed.add_lights_and_cameras(snapshot);
}

std::vector<std::string> Follower::object_names(const Scene& scene) const {
    std::vector<std::string> names(object_count_);
    for (const Followed& model : models_ | std::views::values) {
        std::vector<std::string> own;
        model.posed.add_object_names(own);
        const std::string& name = scene.find<Name>(model.entity)->text;
        for (size_t i = 0; i < own.size(); ++i)
            names[model.before.objects + i] = scene.has<ModelInstance>(model.entity) ? own[i]
                                              : own.size() == 1                      ? name
                                                                                     : name + "/" + own[i];
    }
    return names;
}

Snapshot Follower::take_snapshot(const Scene& scene, float seconds_ago) {
    const double time = scene.time - seconds_ago;
    if (const std::optional<std::vector<Entity>> changes = scene.changes_since(revision_)) {
        // One that was brought back has the rank that it had, so those that are gone come first.
        for (const Entity entity : *changes) {
            if (!scene.contains(entity)) drop_entity(entity);
        }
        std::unordered_set<Entity> seen;
        for (const Entity entity : *changes) {
            if (!scene.contains(entity) || seen.contains(entity)) continue;
            for (const Entity member : scene.family(entity)) {
                if (seen.insert(member).second) follow(scene, member, time);
            }
        }
    } else {
        *this = {};
        time_ = time;
        for (const Entity entity : scene.entities()) follow(scene, entity, time);
    }
    revision_ = scene.revision();
    if (std::exchange(time_, time) != time) {
        for (const Entity entity : std::vector(std::from_range, animated_ | std::views::values))
            follow_model(scene, entity, time);
    }

    gather_materials();
    gather_shapes();
    Snapshot snapshot{still_, moving_, materials_, gone_};
    for (const Entity entity : fixtures_ | std::views::values) {
        const auto before = std::ssize(snapshot.cameras);
        add_fixtures(scene, entity, snapshot);
        const bool leads =
            !scene.project.camera.empty() && scene.has<Camera>(entity) && scene.is_called(entity, scene.project.camera);
        if (leads)
            std::ranges::rotate(snapshot.cameras | std::views::take(before + 1), snapshot.cameras.begin() + before);
    }
    return snapshot;
}

}  // namespace candela
