#pragma once

#include "scene/component_kind.h"

namespace candela {

// All of one entity, apart from any scene.
struct EntityRecord {
    std::string id;
    uint64_t rank = 0;
    std::string name;
    std::string parent;  // Its id, or empty.
    bool hidden = false;
    bool moves = false;
    std::vector<std::pair<const ComponentKind*, Fields>> components;
    Foreign foreign;
    std::optional<ModelInstance> instance;

    bool operator==(const EntityRecord&) const = default;
};

EntityRecord record_of(const Scene& scene, Entity entity);

// Makes the entity of that id as the record has it, or adds one. The parent must be there. It throws Failure.
Entity restore(Scene& scene, const EntityRecord& record);

// Copies an entity and all under it, with new ids, into that scene or another. It gives the copies, parents first.
std::vector<Entity> copy_family(const Scene& from, Entity entity, Scene& to, Entity parent);

// With the same ids.
Scene copy_of(const Scene& scene);

// The assets that any entity refers to, each with a kind of component that does.
std::multimap<std::string, const ComponentKind*> assets_in_use(const Scene& scene);

}  // namespace candela
