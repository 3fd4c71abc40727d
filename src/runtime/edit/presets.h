#pragma once

// The entities that an editor offers to add. These functions throw Failure.

#include "scene/history.h"

namespace candela {

struct Preset {
    std::string_view group;
    std::string_view name;
    std::string_view component;  // Empty for none.
    Fields fields;
    dvec3 offset{0};    // From the place on the ground where it is put.
    bool aims = false;  // At that place.
};

std::span<const Preset> presets();
const Preset& preset_named(std::string_view name);

// Its name is numbered where the scene has it already.
Entity add_preset(Scene& scene, History& history, const Preset& preset, const dvec3& place);

// The asset's id in the scene, where it is listed now if it was not.
std::string list_asset(Scene& scene, History& history, Asset asset);

// It plays its animations, if it has any.
Entity add_model(Scene& scene, History& history, const Asset& asset, const dvec3& place);

void set_transform(History& history, Entity entity, const Transform& transform);

// The component that tells most about what an entity is. Empty where it has only a transform.
std::string_view main_component(const Scene& scene, Entity entity);

}  // namespace candela
