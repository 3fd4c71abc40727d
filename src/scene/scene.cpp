#include "scene/scene.h"

#include <algorithm>

namespace candela {

Entity Scene::create(std::string name, const Transform& transform, Entity parent) {
    const Entity entity = registry_.create();
    registry_.emplace<Name>(entity, std::move(name));
    registry_.emplace<Parent>(entity, parent);
    entities_.push_back(entity);
    set(entity, transform);
    return entity;
}

void Scene::destroy(Entity entity) {
    const auto doomed =
        std::ranges::stable_partition(entities_, [&](Entity other) { return !is_within(other, entity); });
    registry_.destroy(doomed.begin(), doomed.end());
    entities_.erase(doomed.begin(), doomed.end());
    ++revision_;
}

Result<> Scene::reparent(Entity entity, Entity parent) {
    if (is_within(parent, entity))
        return std::unexpected(Error{"an entity can't lie under itself", Error::Kind::usage});
    registry_.replace<Parent>(entity, parent);
    ++revision_;
    return {};
}

dmat4 Scene::world_from(Entity entity) const {
    dmat4 matrix(1);
    for (; entity != entt::null; entity = parent_of(entity))
        matrix = registry_.get<Transform>(entity).matrix() * matrix;
    return matrix;
}

bool Scene::visible(Entity entity) const {
    while (entity != entt::null && !registry_.all_of<Hidden>(entity)) entity = parent_of(entity);
    return entity == entt::null;
}

bool Scene::is_within(Entity entity, Entity ancestor) const {
    while (entity != entt::null && entity != ancestor) entity = parent_of(entity);
    return entity != entt::null;
}

}  // namespace candela
