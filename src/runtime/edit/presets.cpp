#include "runtime/edit/presets.h"

#include <unordered_set>

namespace candela {
namespace {

Entity add_named(Scene& scene, History& history, const std::string& name, const Transform& transform) {
    std::unordered_set<std::string_view> taken;
    for (const Entity entity : scene.entities()) {
        if (const std::string& other = scene.find<Name>(entity)->text; other.starts_with(name)) taken.insert(other);
    }
    std::string free = name;
    for (int number = 2; taken.contains(free); ++number) free = formatted("{} {}", name, number);
    const Entity entity = value_or_fail(history.create(free));
    set_transform(history, entity, transform);
    return entity;
}

}  // namespace

std::span<const Preset> presets() {
    const auto shape = [](const char* kind) { return Fields{{"kind", kind}, {"checker", 0.0}}; };
    const dvec3 standing(0, 0.5, 0);
    static const std::vector<Preset> all{
        {"", "Empty"},
        {"", "Camera", "camera", {}, {3.2, 2, 4.6}, true},
        {"Shapes", "Box", "shape", shape("box"), standing},
        {"Shapes", "Sphere", "shape", shape("sphere"), standing},
        {"Shapes", "Cylinder", "shape", shape("cylinder"), standing},
        {"Shapes", "Plane", "shape", shape("plane")},
        {"Lights", "Sun", "light", {{"kind", "sun"}, {"intensity", 3.0}}, {-2, 3, 2}, true},
        {"Lights", "Point light", "light", {{"intensity", 10.0}}, {0, 1.5, 0}},
        {"Lights",
         "Spot light",
         "light",
         {{"kind", "spot"}, {"intensity", 40.0}, {"inner_angle", 0.4}, {"outer_angle", 0.55}},
         {0, 2.5, 0.5},
         true},
        {"Volumes", "Reflection probe", "reflection_probe", {{"half_size", 2.0}}, {0, 1.5, 0}},
        {"Volumes", "Irradiance volume", "irradiance_volume", {}, {0, 2, 0}},
        {"Volumes", "Post-process volume", "post_volume", {{"half_size", 2.0}}, {0, 1.5, 0}},
        {"Weather", "Environment", "environment"},
        {"Weather", "Clouds", "clouds", {{"coverage", 0.4}}},
        {"Weather", "Fog", "fog", {{"density", 0.02}}}};
    return all;
}

const Preset& preset_named(std::string_view name) { return *std::ranges::find(presets(), name, &Preset::name); }

Entity add_preset(Scene& scene, History& history, const Preset& preset, const dvec3& place) {
    Transform transform{.translation = place + preset.offset};
    if (preset.aims)
        transform.rotation = glm::quatLookAt(glm::normalize(dvec3(0, 0.5, 0) - preset.offset), dvec3(0, 1, 0));
    const Entity entity = add_named(scene, history, std::string(preset.name), transform);
    if (!preset.component.empty()) value_or_fail(history.set_component(entity, preset.component, preset.fields));
    return entity;
}

std::string list_asset(Scene& scene, History& history, Asset asset) {
    const auto listed =
        std::ranges::find(scene.assets(), asset.file, [](const auto& entry) { return entry.second.file; });
    const std::string id = listed != scene.assets().end() ? listed->first : scene.new_id(32);
    if (listed != scene.assets().end()) asset.foreign = listed->second.foreign;
    if (listed == scene.assets().end() || listed->second.model != asset.model)
        value_or_fail(history.set_asset(id, asset));
    return id;
}

Entity add_model(Scene& scene, History& history, const Asset& asset, const dvec3& place) {
    const std::string id = list_asset(scene, history, asset);
    const Entity entity = add_named(scene, history, asset.file.stem().string(), {.translation = place});
    value_or_fail(history.set_component(entity, "model", Fields{{"asset", id}}));
    if (!asset.model->animations.empty()) value_or_fail(history.set_component(entity, "animator", Fields{}));
    return entity;
}

void set_transform(History& history, Entity entity, const Transform& transform) {
    value_or_fail(
        history.set_component(entity, "transform", read_fields(component_kind("transform").fields, &transform)));
}

std::string_view main_component(const Scene& scene, Entity entity) {
    for (const ComponentKind& kind : component_kinds() | std::views::drop(1)) {
        if (kind.is_on(scene, entity) && kind.name != "overrides" && kind.name != "animator") return kind.name;
    }
    return {};
}

}  // namespace candela
