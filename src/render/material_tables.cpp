#include "render/material_tables.h"

#include <algorithm>
#include <unordered_map>

namespace candela {
namespace {

using namespace shading;

static_assert(slot_translucent_colour == static_cast<uint32_t>(Slot::translucent_colour) &&
              slot_translucent_colour + 1 == slot_count);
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
float held(float value, float high) { return value > 0 ? std::min(value, high) : 0.0f; }
vec3 held_colour(const vec3& c, float high) { return {held(c.x, high), held(c.y, high), held(c.z, high)}; }

FinishRecord finish_record(const Material& source) {
    const float turn = std::isfinite(source.anisotropy_rotation) ? source.anisotropy_rotation : 0;
    return {
        .sheen_colour = held_colour(source.sheen_colour, 1),
        .sheen_roughness = held(source.sheen_roughness, 1),
        .translucent_colour = held_colour(source.translucent_colour, 1),
        .translucency = held(source.translucency, 1),
        .iridescence = held(source.iridescence, 1),
        .film_ior = std::max(held(source.film_ior, 100), 1.0f),
        .film_thickness = {held(source.thinnest_film, 1e6f), held(source.thickest_film, 1e6f)},
        .grain = {std::cos(turn), std::sin(turn)},
        .anisotropy = held(source.anisotropy, 1),
        .dispersion = source.transmission > 0 ? held(source.dispersion, 1000) : 0,
    };
}

// A reflectance head-on of any colour is that of an infinite index, tinted.
void take_specular_glossiness(MaterialRecord& record, const Material& source) {
    record.metallic = 0;
    record.roughness = 1 - held(source.glossiness, 1);
    record.specular = 1;
    record.ior = 1e6f;
    record.flags |= material_glossiness;
}

MaterialRecord material_record(const Material& source, const FinishRecord& finish, double scale) {
    const bool clear = source.transmission > 0 && !source.unlit;
    const bool translucent = finish.translucency > 0 && !source.unlit;
    const bool volume = (clear || translucent) && source.thickness > 0;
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
    if (source.specular_glossiness) take_specular_glossiness(record, source);
    const bool may_be_smooth = record.roughness < smooth_roughness || source.texture(Slot::metal_roughness).image;
    const bool finished = translucent || largest(finish.sheen_colour) + finish.iridescence + finish.anisotropy > 0;
    record.flags |= bit_if(finished, material_finished) | bit_if(translucent, material_translucent) |
                    bit_if(volume && finish.dispersion > 0, material_dispersive) |
                    bit_if(source.double_sided, material_double_sided) | bit_if(source.unlit, material_unlit) |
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
        const FinishRecord& finish = finishes.emplace_back(finish_record(source));
        MaterialRecord& record = materials.emplace_back(material_record(source, finish, scale));
        record.index = static_cast<uint32_t>(materials.size() - 1);
        all_flags_ |= record.flags;
        has_grain_ |= finish.anisotropy > 0;
        has_sheen_ |= largest(finish.sheen_colour) > 0;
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
    for_each_table(tables, [](auto& address, const auto& values) { address = values.data(); });
    tables.texels = texels.data();
}

std::optional<float> MaterialTables::even_coverage(MaterialId material, const Geometry& geometry) const {
    const MaterialRecord& record = (*this)[material];
    const bool patterned =
        geometry.has_vertex_alpha || !images[textures[record.first_texture + slot_base_colour].image]->opaque();
    if (patterned && has(record.flags, material_masked | material_blended)) return std::nullopt;
    return coverage(record, record.base_colour.w);
}

}  // namespace candela
