#include "render/material_tables.h"

#include <algorithm>
#include <unordered_map>

#include "shading/albedo_tables.h"

namespace candela {
namespace {

using namespace shading;

static_assert(slot_coat_normal == static_cast<uint32_t>(Slot::coat_normal) && slot_coat_normal + 1 == slot_count);
static_assert(wrap_clamp == static_cast<uint32_t>(Wrap::clamp) && wrap_mirror == static_cast<uint32_t>(Wrap::mirror));
static_assert(max_mip_levels == MipChain::max_levels);

std::shared_ptr<const MipChain> white_image() {
    static const auto white = [] {
        auto image = std::make_shared<MipChain>(uvec2(1));
        image->level(0)[0] = Rgba8(255);
        image->finish(Encoding::linear);
        return image;
    }();
    return white;
}

uint32_t bit_if(bool condition, uint32_t bit) { return condition ? bit : 0; }

TextureRecord texture_record(const Texture& texture, const MipChain& image, uint32_t index) {
    const float c = std::cos(texture.rotation);
    const float s = std::sin(texture.rotation);
    return {
        .u_from_uv = {c * texture.scale.x, s * texture.scale.y, texture.offset.x},
        .v_from_uv = {-s * texture.scale.x, c * texture.scale.y, texture.offset.y},
        .size = vec2(image.size()),
        .image = index,
        .last_level = image.levels() - 1,
        .flags = static_cast<uint32_t>(texture.wrap_u) | static_cast<uint32_t>(texture.wrap_v) << 2 |
                 bit_if(texture.nearest, texture_nearest) | bit_if(texture.uv_set == 1, texture_second_uv) |
                 bit_if(image.encoding() == Encoding::srgb, texture_srgb),
    };
}

// An animation may carry any value out of its range, so each is held here.
MaterialRecord material_record(const Material& source, double scale) {
    const auto held = [](float value, float high) { return value > 0 ? std::min(value, high) : 0.0f; };
    const auto held_colour = [&](const vec3& c, float high) {
        return vec3(held(c.x, high), held(c.y, high), held(c.z, high));
    };
    const bool clear = source.transmission > 0 && !source.unlit;
    const bool volume = clear && source.thickness > 0;
    const auto reach = static_cast<float>(source.attenuation_distance * scale);
    MaterialRecord record{
        .base_colour = vec4(held_colour(source.base_colour, 1), held(source.base_colour.w, 1)),
        .metallic = held(source.metallic, 1),
        .roughness = held(source.roughness, 1),
        .specular_colour = held_colour(source.specular_colour, 1e6f),
        .specular = held(source.specular, 1),
        // glTF lets an index of 0 stand for an infinite one.
        .ior = source.ior == 0 ? 1e6f : std::max(held(source.ior, 1e6f), 1.0f),
        .normal_scale = source.normal_scale,
        .transmission = clear ? held(source.transmission, 1) : 0,
        .coat = held(source.coat, 1),
        .emission = source.unlit ? vec3(0) : held_colour(source.emission * source.emission_strength, 1e15f),
        .alpha_cutoff = source.alpha_cutoff,
        .absorption =
            volume ? held_colour(-glm::log(glm::max(source.attenuation_colour, 1e-9f)) / reach, 1e15f) : vec3(0),
        .occlusion_strength = held(source.occlusion_strength, 1),
        .coat_roughness = held(source.coat_roughness, 1),
        .coat_normal_scale = source.coat_normal_scale,
        .thickness = volume ? held(source.thickness, 1e15f) : 0,
    };
    const bool may_be_smooth = record.roughness < smooth_roughness || source.texture(Slot::metal_roughness).image;
    record.flags = bit_if(source.double_sided, material_double_sided) | bit_if(source.unlit, material_unlit) |
                   bit_if(source.alpha_mode == AlphaMode::mask, material_masked) |
                   bit_if(source.alpha_mode == AlphaMode::blend, material_blended) | bit_if(volume, material_volume) |
                   bit_if(largest(record.emission) > 0, material_emissive) |
                   bit_if(clear && !volume && may_be_smooth, material_window);
    return record;
}

}  // namespace

MaterialTables::MaterialTables(std::span<const Material> sources, double scale) {
    std::unordered_map<const MipChain*, uint32_t> indices;
    const auto add_texture = [&](const Texture& texture) {
        const auto [place, added] = indices.try_emplace(texture.image.get(), static_cast<uint32_t>(images.size()));
        if (added) images.push_back(texture.image);
        textures.push_back(texture_record(texture, *texture.image, place->second));
    };
    const Texture white{.image = white_image()};
    // Materials with no texture at all share the first run of records.
    for (size_t slot = 0; slot < slot_count; ++slot) add_texture(white);

    for (const Material& source : sources) {
        MaterialRecord& record = materials.emplace_back(material_record(source, scale));
        if (std::ranges::none_of(source.textures, [](const Texture& texture) { return texture.image != nullptr; }))
            continue;
        record.first_texture = static_cast<uint32_t>(textures.size());
        for (size_t slot = 0; slot < slot_count; ++slot) {
            const Texture& texture = source.textures[slot];
            add_texture(texture.image ? texture : white);
            record.flags |= bit_if(texture.image != nullptr, 1u << slot);
        }
    }

    texels.resize(images.size() * max_mip_levels);
    for (size_t i = 0; i < images.size(); ++i) {
        for (uint32_t level = 0; level < images[i]->levels(); ++level) {
            texels[i * max_mip_levels + level] = reinterpret_cast<const uint32_t*>(images[i]->level(level).data());
        }
    }
}

void MaterialTables::bind(Tables& tables) const {
    tables.materials = materials.data();
    tables.textures = textures.data();
    tables.texels = texels.data();
    tables.ggx_albedo = ggx_albedo_table().data();
    tables.glass_albedo = any_has(material_volume) ? glass_albedo_table().data() : nullptr;
}

std::optional<float> MaterialTables::even_coverage(MaterialId material, const Geometry& geometry) const {
    const MaterialRecord& record = (*this)[material];
    const bool patterned =
        geometry.has_vertex_alpha || !images[textures[record.first_texture + slot_base_colour].image]->opaque();
    if (patterned && has(record.flags, material_masked | material_blended)) return std::nullopt;
    return coverage(record, record.base_colour.w);
}

bool MaterialTables::any_has(uint32_t flag) const {
    return std::ranges::any_of(materials, [flag](const MaterialRecord& record) { return has(record.flags, flag); });
}

}  // namespace candela
