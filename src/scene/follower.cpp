#include "scene/follower.h"

#include <utility>

namespace candela {

bool Follower::follow(size_t place, const ModelInstance& instance, const dmat4& world_from_model) {
    if (place < models_.size() && models_[place].posed.is(*instance.model, world_from_model)) {
        const bool varied = std::exchange(models_[place].variant, instance.variant) != instance.variant;
        return models_[place].posed.set_time(instance.time) || varied;
    }
    Followed fresh{PosedModel(instance.model, world_from_model, instance.time), instance.variant};
    if (place < models_.size()) {
        models_[place] = std::move(fresh);
    } else {
        models_.push_back(std::move(fresh));
    }
    return true;
}

Snapshot Follower::take_snapshot(const Scene& scene) {
    Snapshot snapshot;
    size_t count = 0;
    for (const Entity entity : scene.entities()) {
        const dmat4 world_from_entity = scene.world_from(entity);
        if (const auto* camera = scene.find<Camera>(entity))
            add_camera(snapshot, *camera, scene.find<Name>(entity)->text, world_from_entity);
        if (!scene.visible(entity)) continue;
        if (const auto* light = scene.find<Light>(entity)) add_light(snapshot, *light, world_from_entity);
        if (const auto* instance = scene.find<ModelInstance>(entity)) {
            if (follow(count, *instance, world_from_entity)) shapes_.reset();
            models_[count++].posed.add_lights_and_cameras(snapshot);
        }
    }

    if (!shapes_ || count < models_.size()) {
        models_.erase(models_.begin() + static_cast<std::ptrdiff_t>(count), models_.end());
        Shapes shapes;
        for (const Followed& model : models_) model.posed.add_shapes(shapes, model.variant);
        for (const PlacedGeometry& placed : shapes.geometries)
            shapes.bounds.add(transform_bounds(placed.world_from_object, placed.geometry->bounds));
        shapes_ = std::make_shared<const Shapes>(std::move(shapes));
    }
    snapshot.shapes = shapes_;
    return snapshot;
}

}  // namespace candela
