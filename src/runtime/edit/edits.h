#pragma once

// What a person does to the selection, each as one step that can be undone.

#include "runtime/edit/editor.h"
#include "runtime/edit/presets.h"

namespace candela {

void add_entity(Editor& editor, const Preset& preset, const dvec3& place);
void delete_selection(Editor& editor);
void duplicate_selection(Editor& editor);

// If all are hidden, they are shown.
void toggle_hidden(Editor& editor, std::span<const Entity> entities);

// They stay where they are in the world.
void reparent_selection(Editor& editor, Entity parent);
void put_at(Editor& editor, Entity entity, const dmat4& world_from_entity);

// The text is a scene file's, so it can be pasted into any scene.
std::string copy_selection(Editor& editor);
void paste(Editor& editor, std::string text);

// With no fields at all, it is removed. An entity that has one already keeps it.
void set_component(Editor& editor, std::string_view component, const std::optional<Fields>& fields);

// One field of each selected entity, or of the project.
struct FieldRef {
    enum class Owner : uint8_t { project, component, material };

    Owner owner;
    std::string name;  // Of the component, or of the material of the entity's model.
    const FieldAccess* field;
};

std::vector<Value> values_of(Editor& editor, const FieldRef& ref);
// `change` is given each one's value, and gives the new one. A material's becomes an override.
void change_field(Editor& editor, const FieldRef& ref, const std::function<Value(const Value&)>& change);

// Whether any differs from its default or, in a material, is overridden.
bool can_revert(Editor& editor, const FieldRef& ref);
void revert(Editor& editor, const FieldRef& ref);

// The names that a text field may take, where those are known.
std::vector<std::string> suggestions_for(Editor& editor, const FieldRef& ref);

// Degrees about X, Y and Z, which apply in the order of a script's rotation().
dvec3 angles_of(const dquat& rotation);
dquat rotation_by(const dvec3& angles);

// Null where it has none, or that is missing.
const Model* model_of(const Scene& scene, Entity entity);

// The names of those that the model of every selected entity has.
std::vector<std::string> shared_materials(Editor& editor);

}  // namespace candela
