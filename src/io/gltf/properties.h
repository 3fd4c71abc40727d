#pragma once

// Where glTF keeps each number of a material, a texture, a camera and a light. Both the readers and
// KHR_animation_pointer go by these tables.

#include <span>
#include <string_view>

#include "io/json.h"
#include "scene/components.h"
#include "scene/material.h"

namespace candela::gltf {

template <class Owner>
struct Property {
    std::string_view path;  // Keys between slashes, from the owner's JSON object.
    size_t width;
    float* (*place)(Owner&);
};

template <class Owner>
std::span<const Property<Owner>> properties_of();
template <>
std::span<const Property<Material>> properties_of();
template <>
std::span<const Property<Texture>> properties_of();
template <>
std::span<const Property<Camera>> properties_of();
template <>
std::span<const Property<Light>> properties_of();

// The path of a slot's textureInfo.
std::string_view texture_path(const Material& material, Slot slot);

template <class Owner>
void read_properties(const Json& json, Owner& owner) {
    for (const Property<Owner>& property : properties_of<Owner>()) {
        float* place = property.place(owner);
        for (const double value : json.at(property.path).numbers(property.width)) {
            *place++ = static_cast<float>(glm::clamp(value, -1e30, 1e30));
        }
    }
}

}  // namespace candela::gltf
