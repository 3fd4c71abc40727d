#pragma once

// Components by name, for scene files, edits, scripts and the reference page.

#include "scene/scene.h"

namespace candela {

// Its functions throw Failure.
struct ComponentKind {
    // Those of its fields that differ from their initial values. Nothing where the entity has none of this kind.
    std::function<std::optional<Fields>(const Scene&, Entity)> read;
    // Replaces the component with one that has those fields, or removes it.
    std::function<void(Scene&, Entity, const std::optional<Fields>&)> write;
    // The entity must have the component.
    std::function<Value(const Scene&, Entity, std::string_view field)> get;
    std::function<void(Scene&, Entity, const std::string& field, const Value&)> set;
    bool (*is_on)(const Scene&, Entity);

    std::string_view name;
    std::string_view help;
    std::vector<FieldAccess> fields;  // Empty where it takes fields of any name.
};

template <class T, class... Described>
ComponentKind component(std::string_view name, std::string_view help, const std::tuple<Described...>& described) {
    const auto fields = std::make_shared<const std::vector<FieldAccess>>(access_to<T>(described));
    const auto read = [fields](const Scene& scene, Entity entity) {
        const T* found = scene.find<T>(entity);
        return found != nullptr ? std::optional(read_fields(*fields, found)) : std::nullopt;
    };
    const auto write = [fields](Scene& scene, Entity entity, const std::optional<Fields>& values) {
        // Every entity has a transform.
        if (!values && !std::is_same_v<T, Transform>) return scene.remove<T>(entity);
        T made{};
        if (values) write_fields(*fields, &made, *values);
        scene.set(entity, std::move(made));
    };
    const auto get = [fields](const Scene& scene, Entity entity, std::string_view field) {
        return find_field(*fields, field).get(scene.find<T>(entity));
    };
    const auto set = [fields](Scene& scene, Entity entity, const std::string& field, const Value& value) {
        T changed = *scene.find<T>(entity);
        write_fields(*fields, &changed, {{field, value}});
        scene.set(entity, std::move(changed));
    };
    return {read, write, get,    set, [](const Scene& scene, Entity entity) { return scene.has<T>(entity); },
            name, help,  *fields};
}

template <class T, class... Members>
ComponentKind component(std::string_view name, std::string_view help, const Field<T, Members>&... fields) {
    return component<T>(name, help, std::tuple{fields...});
}

// In the order that files have them.
const std::deque<ComponentKind>& component_kinds();

// For a program's own components, before any scene is opened.
void add_component_kind(ComponentKind kind);

// Null where there is none.
const ComponentKind* find_component_kind(std::string_view name);

// It fails with a list of them.
const ComponentKind& component_kind(std::string_view name);

std::span<const FieldAccess> project_fields();

// What overrides can change.
std::span<const FieldAccess> node_fields();
std::span<const FieldAccess> material_fields();

}  // namespace candela
