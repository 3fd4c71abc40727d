#pragma once

#include <array>
#include <memory>
#include <string>

#include "core/id.h"
#include "core/mip_chain.h"

namespace candela {

enum class Wrap : uint8_t { repeat, clamp, mirror };

// One use of an image by a material.
struct Texture {
    std::shared_ptr<const MipChain> image;  // Null where the material has no such texture.
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    bool nearest = false;  // Texels show as squares when magnified.
    uint32_t uv_set = 0;
    vec2 offset{0};
    float rotation = 0;
    vec2 scale{1};

    bool operator==(const Texture&) const = default;
};

// The channels are glTF's. shading/records.h numbers the slots the same way.
enum class Slot : uint8_t {
    base_colour,
    metal_roughness,
    normal,
    occlusion,
    emission,
    specular,
    specular_colour,
    transmission,
    coat,
    coat_roughness,
    coat_normal,
    thickness,
    sheen_colour,
    sheen_roughness,
    iridescence,
    film_thickness,
    anisotropy,
    translucency,
    translucent_colour,
};
constexpr size_t slot_count = 19;

constexpr Encoding encoding_of(Slot slot) {
    const bool colour = slot == Slot::base_colour || slot == Slot::emission || slot == Slot::specular_colour ||
                        slot == Slot::sheen_colour || slot == Slot::translucent_colour;
    return colour ? Encoding::srgb : Encoding::linear;
}

enum class AlphaMode : uint8_t { opaque, mask, blend };

// glTF's metal-roughness material with its extensions, and glTF's defaults. Colours are linear.
struct Material {
    std::string name;
    vec4 base_colour{1};
    float metallic = 1;
    float roughness = 1;
    vec3 emission{0};
    float emission_strength = 1;
    float normal_scale = 1;
    float occlusion_strength = 1;
    float ior = 1.5f;
    float specular = 1;
    vec3 specular_colour{1};
    float transmission = 0;
    float thickness = 0;  // Above 0, the mesh bounds a volume. At 0 it is a thin wall.
    vec3 attenuation_colour{1};
    float attenuation_distance = std::numeric_limits<float>::infinity();
    float coat = 0;
    float coat_roughness = 0;
    float coat_normal_scale = 1;

    vec3 sheen_colour{0};
    float sheen_roughness = 0;
    float iridescence = 0;
    float film_ior = 1.3f;
    float thinnest_film = 100;  // In nanometres.
    float thickest_film = 400;
    float anisotropy = 0;
    float anisotropy_rotation = 0;
    float dispersion = 0;    // 20 over the Abbe number.
    float translucency = 0;  // The share of diffuse light that leaves by the other side.
    vec3 translucent_colour{1};

    // The older model: `specular_colour` is the reflectance head-on, and its texture's alpha scales `glossiness`.
    // Metalness and roughness then count for nothing.
    bool specular_glossiness = false;
    float glossiness = 1;
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5f;
    bool double_sided = false;
    bool unlit = false;
    std::array<Texture, slot_count> textures;

    Texture& texture(Slot slot) { return textures[static_cast<size_t>(slot)]; }
    [[nodiscard]] const Texture& texture(Slot slot) const { return textures[static_cast<size_t>(slot)]; }
    bool operator==(const Material&) const = default;
};

using MaterialId = Id<Material>;

}  // namespace candela
