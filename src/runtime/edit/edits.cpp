#include "runtime/edit/edits.h"

#include "io/scene/scene_file.h"
#include "runtime/edit/project_files.h"

namespace candela {
namespace {

std::string override_key(const FieldRef& ref) { return formatted("material/{}/{}", ref.name, ref.field->name); }

Value override_of(const Scene& scene, Entity entity, const FieldRef& ref) {
    return scene.has<Overrides>(entity) ? component_kind("overrides").get(scene, entity, override_key(ref)) : Value();
}

void set_override(Editor& editor, Entity entity, const FieldRef& ref, const Value& value) {
    Fields values = component_kind("overrides").read(editor.scene(), entity).value_or(Fields{});
    values.erase(override_key(ref));
    if (Material trial; value != Value()) {
        write_fields(material_fields(), &trial, {{std::string(ref.field->name), value}});
        values[override_key(ref)] = ref.field->get(&trial);
    }
    value_or_fail(
        editor.history().set_component(entity, "overrides", values.empty() ? std::nullopt : std::optional(values)));
}

// Nothing where the entity has no such field.
std::optional<Value> value_in(const Scene& scene, Entity entity, const FieldRef& ref) {
    if (ref.owner == FieldRef::Owner::component) {
        const ComponentKind& kind = component_kind(ref.name);
        return kind.is_on(scene, entity) ? std::optional(kind.get(scene, entity, ref.field->name)) : std::nullopt;
    }
    const Model* model = model_of(scene, entity);
    if (model == nullptr) return std::nullopt;
    const auto found = std::ranges::find(model->rest.materials, ref.name, &Material::name);
    if (found == model->rest.materials.end()) return std::nullopt;
    Material material = *found;
    if (const Value value = override_of(scene, entity, ref); value != Value())
        std::ignore = guarded([&] { ref.field->set(&material, value); });
    return ref.field->get(&material);
}

void place_under(Editor& editor, Entity entity, const dmat4& world_from_entity) {
    const dmat4 own = glm::inverse(editor.scene().world_from(editor.scene().parent_of(entity))) * world_from_entity;
    if (is_finite(own)) set_transform(editor.history(), entity, Transform::from_matrix(own));
}

// It selects what `make` gives.
void add_and_select(Editor& editor, const std::string& label, const std::function<std::vector<Entity>()>& make) {
    editor.edit(label, [&] { editor.select(make()); });
}

}  // namespace

void add_entity(Editor& editor, const Preset& preset, const dvec3& place) {
    add_and_select(editor, formatted("Add {}", preset.name),
                   [&] { return std::vector{add_preset(editor.scene(), editor.history(), preset, place)}; });
}

void delete_selection(Editor& editor) {
    editor.edit("Delete", [&] {
        for (const Entity entity : editor.selected_roots()) value_or_fail(editor.history().destroy(entity));
    });
}

void duplicate_selection(Editor& editor) {
    add_and_select(editor, "Duplicate", [&] {
        std::vector<Entity> copies = editor.selected_roots();
        for (Entity& entity : copies) entity = value_or_fail(editor.history().duplicate(entity));
        return copies;
    });
}

void toggle_hidden(Editor& editor, std::span<const Entity> entities) {
    const bool hides =
        !std::ranges::all_of(entities, [&](Entity entity) { return editor.scene().has<Hidden>(entity); });
    editor.edit(hides ? "Hide" : "Show", [&] {
        for (const Entity entity : entities) value_or_fail(editor.history().set_hidden(entity, hides));
    });
}

void reparent_selection(Editor& editor, Entity parent) {
    const Scene& scene = editor.scene();
    editor.edit("Reparent", [&] {
        for (const Entity entity : editor.selected_roots()) {
            const dmat4 world_from_entity = scene.world_from(entity);
            value_or_fail(editor.history().reparent(entity, parent));
            if (scene.world_from(entity) != world_from_entity) place_under(editor, entity, world_from_entity);
        }
    });
}

void put_at(Editor& editor, Entity entity, const dmat4& world_from_entity) {
    editor.edit("Align to view", [&] { place_under(editor, entity, world_from_entity); });
}

std::string copy_selection(Editor& editor) {
    const Scene& scene = editor.scene();
    Scene copy;
    for (const Entity root : editor.selected_roots()) {
        const Entity entity = copy_family(scene, root, copy, entt::null)[0];
        if (scene.parent_of(root) != entt::null) copy.set(entity, Transform::from_matrix(scene.world_from(root)));
    }
    for (const std::string& id : assets_in_use(copy) | std::views::keys) {
        if (const Asset* asset = scene.find_asset({id})) copy.set_asset(id, *asset);
    }
    return encode_scene(copy, AssetPaths::absolute);
}

void paste(Editor& editor, std::string text) {
    const auto read = [text = std::move(text), project = editor.document().project(),
                       known = editor.scene().assets()](const Monitor& /*unused*/) {
        return value_or_fail(
            guarded([&] { return read_detached(text, project, known); }, "The clipboard holds no entities"));
    };
    editor.tasks().start("Pasting", read, [&editor](const Result<OpenedScene>& pasted) {
        if (!editor.succeeded(pasted)) return;
        for (const std::string& fault : pasted->faults) editor.log(LogLine::Level::warning, fault);
        add_and_select(editor, "Paste", [&] {
            for (const auto& [id, asset] : pasted->scene.assets()) {
                if (editor.scene().find_asset({id}) == nullptr) value_or_fail(editor.history().set_asset(id, asset));
            }
            std::vector<Entity> copies = pasted->scene.children(entt::null);
            for (Entity& entity : copies)
                entity = value_or_fail(editor.history().add_copy(pasted->scene, entity, entt::null));
            return copies;
        });
    });
}

void set_component(Editor& editor, std::string_view component, const std::optional<Fields>& fields) {
    editor.edit(formatted("{} {}", fields ? "Add" : "Remove", component), [&] {
        for (const Entity entity : editor.selection()) {
            if (!fields || !component_kind(component).is_on(editor.scene(), entity))
                value_or_fail(editor.history().set_component(entity, component, fields));
        }
    });
}

std::vector<Value> values_of(Editor& editor, const FieldRef& ref) {
    if (ref.owner == FieldRef::Owner::project) return {ref.field->get(&editor.scene().project)};
    std::vector<Value> values;
    for (const Entity entity : editor.selection()) {
        if (std::optional<Value> value = value_in(editor.scene(), entity, ref)) values.push_back(std::move(*value));
    }
    return values;
}

void change_field(Editor& editor, const FieldRef& ref, const std::function<Value(const Value&)>& change) {
    const std::string field(ref.field->name);
    editor.edit(formatted("Set {}{}{}", ref.name, ref.name.empty() ? "" : " ", field), [&] {
        if (ref.owner == FieldRef::Owner::project)
            return value_or_fail(editor.history().set_project_field(field, change(values_of(editor, ref)[0])));
        for (const Entity entity : editor.selection()) {
            const std::optional<Value> old = value_in(editor.scene(), entity, ref);
            if (!old) continue;
            ref.owner == FieldRef::Owner::material
                ? set_override(editor, entity, ref, change(*old))
                : value_or_fail(editor.history().set_field(entity, ref.name, field, change(*old)));
        }
    });
}

bool can_revert(Editor& editor, const FieldRef& ref) {
    if (ref.owner != FieldRef::Owner::material)
        return std::ranges::any_of(values_of(editor, ref),
                                   [&](const Value& value) { return value != ref.field->initial; });
    return std::ranges::any_of(editor.selection(),
                               [&](Entity entity) { return override_of(editor.scene(), entity, ref) != Value(); });
}

void revert(Editor& editor, const FieldRef& ref) {
    editor.edit(formatted("Revert {}", ref.field->name), [&] {
        change_field(editor, ref, [&](const Value& /*old*/) {
            return ref.owner == FieldRef::Owner::material ? Value() : ref.field->initial;
        });
    });
}

std::vector<std::string> suggestions_for(Editor& editor, const FieldRef& ref) {
    const Scene& scene = editor.scene();
    const auto name_of = [&](Entity entity) { return scene.find<Name>(entity)->text; };
    if (ref.field->name == "camera")
        return {std::from_range, scene.entities_with<Camera>() | std::views::transform(name_of)};
    const Model* model = editor.selection().empty() ? nullptr : model_of(scene, editor.selection().back());
    if (model == nullptr) return {};
    if (ref.name == "animator") return {std::from_range, model->animations | std::views::transform(&Animation::name)};
    return model->variants;
}

dvec3 angles_of(const dquat& rotation) {
    const dmat3 axes = glm::mat3_cast(glm::normalize(rotation));
    const double level = std::hypot(axes[2].x, axes[2].z);
    const double pitch = std::atan2(-axes[2].y, level);
    return glm::degrees(level > 1e-9 ? dvec3(pitch, std::atan2(axes[2].x, axes[2].z), std::atan2(axes[0].y, axes[1].y))
                                     : dvec3(pitch, std::atan2(-axes[0].z, axes[0].x), 0));
}

dquat rotation_by(const dvec3& angles) {
    const auto about = [&](int axis) { return glm::angleAxis(glm::radians(angles[axis]), dmat3(1)[axis]); };
    return about(1) * about(0) * about(2);
}

const Model* model_of(const Scene& scene, Entity entity) {
    const auto* use = scene.find<ModelUse>(entity);
    const Asset* asset = use != nullptr ? scene.find_asset(use->asset) : nullptr;
    return asset != nullptr ? asset->model.get() : nullptr;
}

std::vector<std::string> shared_materials(Editor& editor) {
    std::set<const Model*> models;
    for (const Entity entity : editor.selection()) models.insert(model_of(editor.scene(), entity));
    if (models.contains(nullptr)) return {};
    std::map<std::string, size_t> counts;
    for (const Model* model : models) {
        std::set<std::string> used;
        for (const Mesh& mesh : model->meshes) {
            for (const Primitive& primitive : mesh.primitives) {
                used.insert(model->rest.materials[primitive.material].name);
                for (const MaterialId other : primitive.variant_materials) {
                    if (other) used.insert(model->rest.materials[other].name);
                }
            }
        }
        for (const std::string& name : used) ++counts[name];
    }
    std::erase_if(counts, [&](const auto& entry) { return entry.second < models.size(); });
    return {std::from_range, counts | std::views::keys};
}

}  // namespace candela
