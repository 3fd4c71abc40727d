#include "io/maps.h"

#include <algorithm>

namespace candela {
namespace {

using Images = std::span<const MipChain* const>;

ImageSource image_or_white(const std::optional<Map>& map) {
    if (map) return map->image;
    return {"", [] {
                MipChain white(uvec2(1));
                white.level(0)[0] = Rgba8(255);
                return white;
            }};
}

// Where a map keeps its one value.
struct Reader {
    Reader(const std::optional<Map>& map, int usual)
        : channel(map ? map->channel.value_or(usual) : usual), flip(map && map->inverted ? 255 : 0) {}

    uint8_t operator()(Rgba8 texel) const { return texel[channel] ^ flip; }

    int channel;
    int flip;
};

std::string name_of(const std::optional<Map>& map) {
    return map ? formatted("{}, {}, {}", map->image.name, map->channel.value_or(-1), map->inverted) : "";
}

// An image as large as the larger of two, made from each pair of their texels.
template <class Combine>
MipChain combine(Images images, const Combine& texel) {
    MipChain result(glm::max(images[0]->size(), images[1]->size()));
    const uvec2 size = result.size();
    const auto at = [&](const MipChain& image, uint32_t x, uint32_t y) {
        const uvec2 own = image.size();
        return image.level(0)[own == size ? y * own.x + x : y * own.y / size.y * own.x + x * own.x / size.x];
    };
    for (uint32_t y = 0; y < size.y; ++y) {
        for (uint32_t x = 0; x < size.x; ++x)
            result.level(0)[y * size.x + x] = texel(at(*images[0], x, y), at(*images[1], x, y));
    }
    return result;
}

ImageRecipe colour_with_alpha(const std::optional<Map>& colour, const Map& alpha) {
    const auto make = [=](Images images) {
        // An image with no alpha of its own holds the mask as grey, unless it is just the colour map named again.
        const bool own =
            images[0] == images[1] || std::ranges::any_of(images[1]->level(0), [](Rgba8 t) { return t.a < 255; });
        Reader mask(alpha, own ? 3 : 1);
        if (mask.channel == 3) mask.flip = 0;
        return combine(images, [mask](Rgba8 c, Rgba8 m) { return Rgba8(c.r, c.g, c.b, mask(m)); });
    };
    return {formatted("{} with the alpha of {}", name_of(colour), name_of(alpha)),
            {image_or_white(colour), alpha.image},
            make};
}

ImageRecipe roughness_with_metal(const std::optional<Map>& roughness, const std::optional<Map>& metal) {
    const auto make = [rough = Reader(roughness, 1), metallic = Reader(metal, 2)](Images images) {
        return combine(images, [=](Rgba8 r, Rgba8 m) { return Rgba8(255, rough(r), metallic(m), 255); });
    };
    return {formatted("{} with the metal of {}", name_of(roughness), name_of(metal)),
            {image_or_white(roughness), image_or_white(metal)},
            make};
}

// An image whose texels mostly face outward holds normals already.
MipChain normals_from_bump(const MipChain& image, Reader reader) {
    const std::span<const Rgba8> texels = image.level(0);
    const auto faces_out = [](Rgba8 t) { return t.b > 160 && t.b > std::max(t.r, t.g) + 24; };
    if (static_cast<size_t>(std::ranges::count_if(texels, faces_out)) * 2 > texels.size())
        return image.copy_of_level(0);

    // These formats give heights no unit. White stands this share of the image's width above black.
    constexpr float depth = 0.005f;
    const uvec2 size = image.size();
    const auto height = [&](size_t x, size_t y) {
        return static_cast<float>(reader(texels[y % size.y * size.x + x % size.x])) / 255;
    };
    MipChain normals(size);
    for (size_t y = 0; y < size.y; ++y) {
        for (size_t x = 0; x < size.x; ++x) {
            const vec2 fall(height(x + size.x - 1, y) - height(x + 1, y), height(x, y + 1) - height(x, y + size.y - 1));
            const vec3 normal = glm::normalize(vec3(fall * (depth * static_cast<float>(size.x) / 2), 1));
            normals.level(0)[y * size.x + x] = Rgba8(normal * 127.5f + 127.9f, 255);
        }
    }
    return normals;
}

}  // namespace

void add_maps(const Maps& maps, MaterialId id, Material& material, TextureLoader& textures) {
    const auto request = [&](Slot slot, const Map& placement, const auto& image) {
        material.texture(slot) = placement.texture;
        textures.request(id, slot, image);
    };
    if (maps.alpha) {
        request(Slot::base_colour, maps.colour.value_or(*maps.alpha), colour_with_alpha(maps.colour, *maps.alpha));
    } else if (maps.colour) {
        request(Slot::base_colour, *maps.colour, maps.colour->image);
    }
    if (maps.emission) request(Slot::emission, *maps.emission, maps.emission->image);
    if (const std::optional<Map>& either = maps.roughness ? maps.roughness : maps.metal)
        request(Slot::metal_roughness, *either, roughness_with_metal(maps.roughness, maps.metal));
    if (maps.bump) {
        material.normal_scale = maps.bump->strength;
        const auto make = [reader = Reader(maps.bump, 1)](Images images) {
            return normals_from_bump(*images[0], reader);
        };
        request(Slot::normal, *maps.bump, ImageRecipe{name_of(maps.bump) + " as a bump map", {maps.bump->image}, make});
    }

    // Exporters write a black factor beside a map to mean that the map stands alone.
    if (maps.colour && vec3(material.base_colour) == vec3(0)) material.base_colour = {vec3(1), material.base_colour.a};
    if (maps.emission && material.emission == vec3(0)) material.emission = vec3(1);
    if (maps.alpha && material.base_colour.a == 0) material.base_colour.a = 1;
    if (maps.roughness) material.roughness = 1;
    if (maps.metal) material.metallic = 1;
    if (maps.alpha || material.base_colour.a < 1) material.alpha_mode = AlphaMode::blend;
}

}  // namespace candela
