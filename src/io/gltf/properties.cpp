#include "io/gltf/properties.h"

namespace candela::gltf {
namespace {

template <class Owner, class Value>
Owner owner_of(Value Owner::*);

template <auto member>
constexpr auto property(std::string_view path) {
    using Owner = decltype(owner_of(member));
    using Value = std::remove_reference_t<decltype(Owner{}.*member)>;
    if constexpr (std::is_same_v<Value, float>) {
        return Property<Owner>{path, 1, [](Owner& owner) { return &(owner.*member); }};
    } else {
        return Property<Owner>{path, Value::length(), [](Owner& owner) { return &(owner.*member).x; }};
    }
}

}  // namespace

template <>
std::span<const Property<Material>> properties_of() {
    using M = Material;
    static constexpr std::array table{
        property<&M::base_colour>("pbrMetallicRoughness/baseColorFactor"),
        property<&M::metallic>("pbrMetallicRoughness/metallicFactor"),
        property<&M::roughness>("pbrMetallicRoughness/roughnessFactor"),
        property<&M::emission>("emissiveFactor"),
        property<&M::alpha_cutoff>("alphaCutoff"),
        property<&M::normal_scale>("normalTexture/scale"),
        property<&M::occlusion_strength>("occlusionTexture/strength"),
        property<&M::emission_strength>("extensions/KHR_materials_emissive_strength/emissiveStrength"),
        property<&M::ior>("extensions/KHR_materials_ior/ior"),
        property<&M::specular>("extensions/KHR_materials_specular/specularFactor"),
        property<&M::specular_colour>("extensions/KHR_materials_specular/specularColorFactor"),
        property<&M::transmission>("extensions/KHR_materials_transmission/transmissionFactor"),
        property<&M::thickness>("extensions/KHR_materials_volume/thicknessFactor"),
        property<&M::attenuation_colour>("extensions/KHR_materials_volume/attenuationColor"),
        property<&M::attenuation_distance>("extensions/KHR_materials_volume/attenuationDistance"),
        property<&M::coat>("extensions/KHR_materials_clearcoat/clearcoatFactor"),
        property<&M::coat_roughness>("extensions/KHR_materials_clearcoat/clearcoatRoughnessFactor"),
        property<&M::coat_normal_scale>("extensions/KHR_materials_clearcoat/clearcoatNormalTexture/scale"),
        property<&M::sheen_colour>("extensions/KHR_materials_sheen/sheenColorFactor"),
        property<&M::sheen_roughness>("extensions/KHR_materials_sheen/sheenRoughnessFactor"),
        property<&M::iridescence>("extensions/KHR_materials_iridescence/iridescenceFactor"),
        property<&M::film_ior>("extensions/KHR_materials_iridescence/iridescenceIor"),
        property<&M::thinnest_film>("extensions/KHR_materials_iridescence/iridescenceThicknessMinimum"),
        property<&M::thickest_film>("extensions/KHR_materials_iridescence/iridescenceThicknessMaximum"),
        property<&M::anisotropy>("extensions/KHR_materials_anisotropy/anisotropyStrength"),
        property<&M::anisotropy_rotation>("extensions/KHR_materials_anisotropy/anisotropyRotation"),
        property<&M::dispersion>("extensions/KHR_materials_dispersion/dispersion"),
        property<&M::translucency>("extensions/KHR_materials_diffuse_transmission/diffuseTransmissionFactor"),
        property<&M::translucent_colour>(
            "extensions/KHR_materials_diffuse_transmission/diffuseTransmissionColorFactor"),
        property<&M::base_colour>("extensions/KHR_materials_pbrSpecularGlossiness/diffuseFactor"),
        property<&M::specular_colour>("extensions/KHR_materials_pbrSpecularGlossiness/specularFactor"),
        property<&M::glossiness>("extensions/KHR_materials_pbrSpecularGlossiness/glossinessFactor"),
    };
    return table;
}

template <>
std::span<const Property<Texture>> properties_of() {
    static constexpr std::array table{
        property<&Texture::offset>("extensions/KHR_texture_transform/offset"),
        property<&Texture::rotation>("extensions/KHR_texture_transform/rotation"),
        property<&Texture::scale>("extensions/KHR_texture_transform/scale"),
    };
    return table;
}

template <>
std::span<const Property<Camera>> properties_of() {
    static constexpr std::array table{
        property<&Camera::vertical_fov>("perspective/yfov"),
        property<&Camera::near>("perspective/znear"),
        property<&Camera::far>("perspective/zfar"),
        Property<Camera>{"orthographic/xmag", 1, [](Camera& camera) { return &camera.half_size.x; }},
        Property<Camera>{"orthographic/ymag", 1, [](Camera& camera) { return &camera.half_size.y; }},
        property<&Camera::near>("orthographic/znear"),
        property<&Camera::far>("orthographic/zfar"),
    };
    return table;
}

template <>
std::span<const Property<Light>> properties_of() {
    static constexpr std::array table{
        property<&Light::colour>("color"),
        property<&Light::intensity>("intensity"),
        property<&Light::range>("range"),
        property<&Light::inner_angle>("spot/innerConeAngle"),
        property<&Light::outer_angle>("spot/outerConeAngle"),
    };
    return table;
}

std::string_view texture_path(const Material& material, Slot slot) {
    if (material.specular_glossiness) {
        if (slot == Slot::base_colour) return "extensions/KHR_materials_pbrSpecularGlossiness/diffuseTexture";
        if (slot == Slot::specular_colour)
            return "extensions/KHR_materials_pbrSpecularGlossiness/specularGlossinessTexture";
    }
    static constexpr auto paths = std::to_array<std::string_view>({
        "pbrMetallicRoughness/baseColorTexture",
        "pbrMetallicRoughness/metallicRoughnessTexture",
        "normalTexture",
        "occlusionTexture",
        "emissiveTexture",
        "extensions/KHR_materials_specular/specularTexture",
        "extensions/KHR_materials_specular/specularColorTexture",
        "extensions/KHR_materials_transmission/transmissionTexture",
        "extensions/KHR_materials_clearcoat/clearcoatTexture",
        "extensions/KHR_materials_clearcoat/clearcoatRoughnessTexture",
        "extensions/KHR_materials_clearcoat/clearcoatNormalTexture",
        "extensions/KHR_materials_volume/thicknessTexture",
        "extensions/KHR_materials_sheen/sheenColorTexture",
        "extensions/KHR_materials_sheen/sheenRoughnessTexture",
        "extensions/KHR_materials_iridescence/iridescenceTexture",
        "extensions/KHR_materials_iridescence/iridescenceThicknessTexture",
        "extensions/KHR_materials_anisotropy/anisotropyTexture",
        "extensions/KHR_materials_diffuse_transmission/diffuseTransmissionTexture",
        "extensions/KHR_materials_diffuse_transmission/diffuseTransmissionColorTexture",
    });
    static_assert(paths.size() == slot_count);
    return paths[static_cast<size_t>(slot)];
}

}  // namespace candela::gltf
