#pragma once

#include <memory>
#include <string>

#include <entt/entity/registry.hpp>

#include "scene/model.h"
#include "scene/volumes.h"

namespace candela {

using Entity = entt::entity;

struct Name {
    std::string text;
};

struct Parent {
    Entity entity = entt::null;
};

// Hides an entity and everything under it.
struct Hidden {};

struct ModelInstance {
    std::shared_ptr<const Model> model;
    float time = 0;
    std::string variant;              // Empty for the model's own materials.
    std::optional<size_t> animation;  // The one that plays. Past the last, none does. See playing_channels().

    bool operator==(const ModelInstance&) const = default;
};

// Entities in a hierarchy. Each has a Name and a Transform, and may have a Camera, a Light, a ModelInstance, a
// ReflectionProbe or a PostVolume.
class Scene {
public:
    Entity create(std::string name, const Transform& transform = {}, Entity parent = entt::null);

    // Removes an entity and everything under it.
    void destroy(Entity entity);

    // Fails where `parent` is `entity` or lies under it.
    Result<> reparent(Entity entity, Entity parent);

    template <class Component>
        requires(!std::is_same_v<Component, Parent>)
    void set(Entity entity, Component component) {
        if constexpr (std::is_empty_v<Component>) {
            registry_.emplace_or_replace<Component>(entity);
        } else {
            registry_.emplace_or_replace<Component>(entity, std::move(component));
        }
        ++revision_;
    }

    template <class Component>
    void remove(Entity entity) {
        revision_ += registry_.remove<Component>(entity);
    }

    // Null where the entity has none.
    template <class Component>
    [[nodiscard]] const Component* find(Entity entity) const {
        return registry_.try_get<Component>(entity);
    }

    // In order of creation.
    [[nodiscard]] const std::vector<Entity>& entities() const { return entities_; }
    [[nodiscard]] dmat4 world_from(Entity entity) const;
    [[nodiscard]] bool visible(Entity entity) const;

    // Grows with each change.
    [[nodiscard]] uint64_t revision() const { return revision_; }

private:
    [[nodiscard]] Entity parent_of(Entity entity) const { return registry_.get<Parent>(entity).entity; }
    [[nodiscard]] bool is_within(Entity entity, Entity ancestor) const;

    entt::registry registry_;
    std::vector<Entity> entities_;
    uint64_t revision_ = 0;
};

}  // namespace candela
