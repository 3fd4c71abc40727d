#include "scene/follower.h"

#include <utility>

namespace candela {
namespace {

template <class Component>
void add_volume(std::vector<Placed<Component>>& placed, const Scene& scene, Entity entity, const dmat4& world_from) {
    const auto* component = scene.find<Component>(entity);
    if (component != nullptr && is_finite(world_from) && glm::determinant(world_from) != 0)
        placed.push_back({*component, entt::to_integral(entity), world_from});
}

}  // namespace

void Follower::forget_all() {
    still_.reset();
    moving_.reset();
    materials_.reset();
}

void Follower::follow(size_t place, const ModelInstance& instance, float time, const dmat4& world_from_model) {
    if (place < models_.size() && models_[place].posed.is(*instance.model, world_from_model, instance.animation)) {
        if (std::exchange(models_[place].variant, instance.variant) != instance.variant) forget_all();
        const PosedModel::Changes changes = models_[place].posed.set_time(time);
        if (changes.moving) moving_.reset();
        if (changes.materials) materials_.reset();
        return;
    }
    Followed fresh{PosedModel(instance.model, world_from_model, time, instance.animation), instance.variant};
    if (place < models_.size()) {
        models_[place] = std::move(fresh);
    } else {
        models_.push_back(std::move(fresh));
    }
    forget_all();
}

std::shared_ptr<const Shapes> Follower::gather_shapes(PosedModel::Part part) const {
    Shapes shapes;
    PosedModel::Before before;
    for (const Followed& model : models_) {
        model.posed.add_shapes(shapes, part, model.variant, before);
        before.materials += model.posed.materials().size();
        before.objects += model.posed.object_count();
    }
    return std::make_shared<const Shapes>(std::move(shapes));
}

std::vector<std::string> Follower::object_names() const {
    std::vector<std::string> names;
    for (const Followed& model : models_) model.posed.add_object_names(names);
    return names;
}

Snapshot Follower::take_snapshot(const Scene& scene, float seconds_ago) {
    Snapshot snapshot;
    size_t count = 0;
    for (const Entity entity : scene.entities()) {
        const dmat4 world_from_entity = scene.world_from(entity);
        if (const auto* camera = scene.find<Camera>(entity))
            add_camera(snapshot, *camera, scene.find<Name>(entity)->text, world_from_entity);
        if (!scene.visible(entity)) continue;
        if (const auto* light = scene.find<Light>(entity)) add_light(snapshot, *light, world_from_entity);
        add_volume(snapshot.reflection_probes, scene, entity, world_from_entity);
        add_volume(snapshot.post_volumes, scene, entity, world_from_entity);
        if (const auto* instance = scene.find<ModelInstance>(entity)) {
            follow(count, *instance, instance->time - seconds_ago, world_from_entity);
            models_[count++].posed.add_lights_and_cameras(snapshot);
        }
    }
    if (count < models_.size()) forget_all();
    models_.erase(models_.begin() + static_cast<std::ptrdiff_t>(count), models_.end());

    if (!still_) still_ = gather_shapes(PosedModel::Part::still);
    if (!moving_) moving_ = gather_shapes(PosedModel::Part::moving);
    if (!materials_) {
        Table<Material> materials;
        for (const Followed& model : models_) materials.append_range(model.posed.materials());
        materials_ = std::make_shared<const Table<Material>>(std::move(materials));
    }
    snapshot.still = still_;
    snapshot.moving = moving_;
    snapshot.materials = materials_;
    return snapshot;
}

}  // namespace candela
