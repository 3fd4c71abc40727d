#pragma once

#include <deque>
#include <map>
#include <memory>
#include <random>
#include <string>
#include <unordered_map>

#include <entt/entity/registry.hpp>

#include "core/digest.h"
#include "scene/entity_parts.h"
#include "scene/model.h"
#include "scene/volumes.h"

namespace candela {

using Entity = entt::entity;

struct Name {
    std::string text;
};

// Hides an entity and everything under it.
struct Hidden {};

// An entity and everything under it are expected to move. They are left out of baked light, and cost little to move.
struct Moves {};

// A model that is in memory, and in no scene file.
struct ModelInstance {
    std::shared_ptr<const Model> model;
    float time = 0;                   // Ahead of the scene's.
    std::string variant;              // Empty for the model's own materials.
    std::optional<size_t> animation;  // The one that plays. Past the last, none does. See playing_channels().

    bool operator==(const ModelInstance&) const = default;
};

// What a file has that this version doesn't know, as JSON. Each is under its component and its field, if it is one.
struct Foreign {
    std::map<std::pair<std::string, std::string>, std::string> texts;

    bool operator==(const Foreign&) const = default;
};

// A file in a scene's project.
struct Asset {
    std::string path;  // From the project's folder.
    std::string hash;  // Of its content.
    Foreign foreign;

    // Once it has been found and read, by its kind.
    std::filesystem::path file;
    std::shared_ptr<const Model> model;
    Digest stamp;          // Of when its files were saved, where an editor watches for that.
    bool is_used = false;  // By any entity, when the scene was opened. Only those are in a package.

    bool operator==(const Asset&) const = default;
};

// Entities in a hierarchy. Each has an id, a Name and a Transform, and any of the other components.
class Scene {
public:
    // What a scene file tells an entity by, and where it lists it.
    struct Identity {
        std::string id;
        uint64_t rank;
    };

    Scene();

    // It fails past the limits on entities and their depth, or where the identity is taken. With none, it gets a new
    // one.
    Entity create(std::string name, const Transform& transform = {}, Entity parent = entt::null,
                  std::optional<Identity> identity = {});

    // Removes an entity and everything under it.
    void destroy(Entity entity);

    // Fails where `parent` is `entity` or lies under it.
    Result<> reparent(Entity entity, Entity parent);

    // Moves it to a place in the world, unless its parent is flat or that is no place.
    void place(Entity entity, const dvec3& position);

    template <class Component>
    void set(Entity entity, Component component) {
        if constexpr (std::is_empty_v<Component>) {
            registry_.emplace_or_replace<Component>(entity);
        } else {
            registry_.emplace_or_replace<Component>(entity, std::move(component));
        }
        note_change(entity);
    }

    template <class Component>
    void remove(Entity entity) {
        if (registry_.remove<Component>(entity) > 0) note_change(entity);
    }

    template <class Mark>
    void mark(Entity entity, bool marked) {
        marked ? set(entity, Mark{}) : remove<Mark>(entity);
    }

    // Null where the entity has none.
    template <class Component>
    [[nodiscard]] const Component* find(Entity entity) const {
        return registry_.try_get<Component>(entity);
    }

    template <class Component>
    [[nodiscard]] bool has(Entity entity) const {
        return registry_.all_of<Component>(entity);
    }

    // These lists are in the scene's order.
    [[nodiscard]] std::vector<Entity> entities() const { return {std::from_range, order_ | std::views::values}; }
    // Of null, they are those that have no parent.
    [[nodiscard]] std::vector<Entity> children(Entity entity) const {
        if (entity == entt::null) return roots();
        return {std::from_range, links(entity).children | std::views::values};
    }
    template <class Component>
    [[nodiscard]] std::vector<Entity> entities_with() const {
        const auto view = registry_.view<Component>();
        std::vector<Entity> found(view.begin(), view.end());
        std::ranges::sort(found, {}, [&](Entity entity) { return identity(entity).rank; });
        return found;
    }
    // It and all under it, parents first.
    [[nodiscard]] std::vector<Entity> family(Entity entity) const;

    [[nodiscard]] bool has_children(Entity entity) const { return !links(entity).children.empty(); }
    [[nodiscard]] size_t size() const { return order_.size(); }
    [[nodiscard]] bool contains(Entity entity) const { return registry_.valid(entity); }
    [[nodiscard]] const Identity& identity(Entity entity) const { return links(entity).identity; }
    // Null where there is none.
    [[nodiscard]] Entity with_id(const std::string& id) const;
    // By its id or its name.
    [[nodiscard]] bool is_called(Entity entity, const std::string& text) const {
        return identity(entity).id == text || find<Name>(entity)->text == text;
    }
    [[nodiscard]] Entity parent_of(Entity entity) const { return links(entity).parent; }
    [[nodiscard]] bool is_within(Entity entity, Entity ancestor) const;
    [[nodiscard]] dmat4 world_from(Entity entity) const;
    [[nodiscard]] bool visible(Entity entity) const { return !inherits<Hidden>(entity); }

    // Whether it or any entity above it has the component.
    template <class Component>
    [[nodiscard]] bool inherits(Entity entity) const {
        while (entity != entt::null && !has<Component>(entity)) entity = parent_of(entity);
        return entity != entt::null;
    }

    // By their ids.
    [[nodiscard]] const std::map<std::string, Asset>& assets() const { return assets_; }
    [[nodiscard]] const Asset* find_asset(const AssetId& asset) const;
    void set_asset(const std::string& id, std::optional<Asset> asset);

    // Hexadecimal digits that nothing else has.
    std::string new_id(size_t digits);

    // It grows with each change, and no two scenes share a value.
    [[nodiscard]] uint64_t revision() const { return first_change_ + changes_.size(); }
    // The entities that were made, changed or removed since a revision, with repeats. Nothing if that is not known.
    [[nodiscard]] std::optional<std::vector<Entity>> changes_since(uint64_t revision) const;

    double time = 0;  // In seconds, for animations and the wind.
    Project project;
    Foreign foreign;

private:
    struct Links {
        Identity identity;
        Entity parent;
        std::map<uint64_t, Entity> children;
    };

    [[nodiscard]] const Links& links(Entity entity) const { return registry_.get<Links>(entity); }
    [[nodiscard]] std::vector<Entity> roots() const;
    [[nodiscard]] size_t depth_of(Entity entity) const;
    void link(Entity entity, Entity parent);
    void note_change(Entity entity);

    entt::registry registry_;
    std::map<uint64_t, Entity> order_;
    std::unordered_map<std::string, Entity> by_id_;
    uint64_t next_rank_ = 0;
    std::map<std::string, Asset> assets_;
    std::mt19937_64 random_;
    std::deque<Entity> changes_;
    uint64_t first_change_;
};

}  // namespace candela
