#include "scene/entity_record.h"

#include <set>

namespace candela {
namespace {

template <class Component>
void set_or_remove(Scene& scene, Entity entity, const Component* component) {
    component != nullptr ? scene.set(entity, *component) : scene.remove<Component>(entity);
}

void write_record(Scene& scene, Entity entity, const EntityRecord& record) {
    scene.set(entity, Name{record.name});
    scene.mark<Hidden>(entity, record.hidden);
    scene.mark<Moves>(entity, record.moves);
    set_or_remove(scene, entity, record.foreign.texts.empty() ? nullptr : &record.foreign);
    set_or_remove(scene, entity, record.instance ? &*record.instance : nullptr);
    for (const ComponentKind& kind : component_kinds()) {
        const auto found = std::ranges::find(record.components, &kind, [](const auto& entry) { return entry.first; });
        if (found == record.components.end()) {
            kind.write(scene, entity, std::nullopt);
        } else if (const Result<> written = guarded([&] { kind.write(scene, entity, found->second); }); !written) {
            fail("{}.{}", kind.name, written.error().message);
        }
    }
}

}  // namespace

EntityRecord record_of(const Scene& scene, Entity entity) {
    const Entity parent = scene.parent_of(entity);
    EntityRecord record{scene.identity(entity).id,      scene.identity(entity).rank,
                        scene.find<Name>(entity)->text, parent != entt::null ? scene.identity(parent).id : "",
                        scene.has<Hidden>(entity),      scene.has<Moves>(entity)};
    for (const ComponentKind& kind : component_kinds()) {
        if (std::optional<Fields> fields = kind.read(scene, entity))
            record.components.emplace_back(&kind, std::move(*fields));
    }
    if (const auto* foreign = scene.find<Foreign>(entity)) record.foreign = *foreign;
    if (const auto* instance = scene.find<ModelInstance>(entity)) record.instance = *instance;
    return record;
}

Entity restore(Scene& scene, const EntityRecord& record) {
    const Entity parent = scene.with_id(record.parent);
    Entity entity = scene.with_id(record.id);
    if (entity == entt::null) entity = scene.create({}, {}, parent, Scene::Identity{record.id, record.rank});
    if (scene.parent_of(entity) != parent) value_or_fail(scene.reparent(entity, parent));
    write_record(scene, entity, record);
    return entity;
}

std::vector<Entity> copy_family(const Scene& from, Entity entity, Scene& to, Entity parent) {
    const std::vector<Entity> originals = from.family(entity);
    if (to.size() + originals.size() > limits::entities) fail("the limit is {} entities", limits::entities);
    std::unordered_map<Entity, Entity> copy_for{{from.parent_of(entity), parent}};
    std::vector<Entity> copies;
    for (const Entity original : originals) {
        const Entity copy = copy_for[original] = to.create({}, {}, copy_for.at(from.parent_of(original)));
        write_record(to, copies.emplace_back(copy), record_of(from, original));
    }
    return copies;
}

Scene copy_of(const Scene& scene) {
    Scene copy;
    copy.time = scene.time;
    copy.project = scene.project;
    copy.foreign = scene.foreign;
    for (const auto& [id, asset] : scene.assets()) copy.set_asset(id, asset);
    for (const Entity root : scene.children(entt::null)) {
        for (const Entity member : scene.family(root)) restore(copy, record_of(scene, member));
    }
    return copy;
}

std::multimap<std::string, const ComponentKind*> assets_in_use(const Scene& scene) {
    const std::vector<Entity> entities = scene.entities();
    std::set<std::pair<std::string, const ComponentKind*>> uses;
    for (const ComponentKind& kind : component_kinds()) {
        for (const FieldAccess& field : kind.fields | std::views::filter(&FieldAccess::is_asset)) {
            for (const Entity entity : entities) {
                if (!kind.is_on(scene, entity)) continue;
                if (auto id = std::get<std::string>(kind.get(scene, entity, field.name)); !id.empty())
                    uses.emplace(std::move(id), &kind);
            }
        }
    }
    return {uses.begin(), uses.end()};
}

}  // namespace candela
