#include "io/obj/maps.h"

#include <algorithm>

#include "core/text.h"

namespace candela::obj {
namespace {

MipChain decode_or_white(const std::optional<Map>& map) {
    if (map) return TextureLoader::from_file(map->path).decode();
    MipChain white(uvec2(1));
    white.level(0)[0] = Rgba8(255);
    return white;
}

// An image as large as the larger of two, made from each pair of their texels.
template <class Combine>
MipChain combine(const MipChain& first, const MipChain& second, const Combine& texel) {
    MipChain result(glm::max(first.size(), second.size()));
    const uvec2 size = result.size();
    const auto at = [&](const MipChain& image, size_t x, size_t y) {
        return image.level(0)[y * image.size().y / size.y * image.size().x + x * image.size().x / size.x];
    };
    for (size_t y = 0; y < size.y; ++y) {
        for (size_t x = 0; x < size.x; ++x) result.level(0)[y * size.x + x] = texel(at(first, x, y), at(second, x, y));
    }
    return result;
}

std::string name_of(const std::optional<Map>& map) { return map ? map->path.string() : "none"; }

}  // namespace

Map take_map_options(Words& words) {
    constexpr auto with_a_word =
        std::to_array<std::string_view>({"-blendu", "-blendv", "-cc", "-imfchan", "-type", "-colorspace"});
    constexpr auto with_numbers =
        std::to_array<std::string_view>({"-boost", "-mm", "-t", "-texres", "-o", "-s", "-bm"});
    Map map;
    vec2 offset(0);
    for (Words ahead = words;; words = ahead) {
        const std::string option = lower_case(ahead.next());
        if (option == "-clamp") {
            map.texture.wrap_u = map.texture.wrap_v = lower_case(ahead.next()) == "on" ? Wrap::clamp : Wrap::repeat;
        } else if (std::ranges::contains(with_a_word, option)) {
            ahead.next();
        } else if (std::ranges::contains(with_numbers, option)) {
            vec3 numbers(option == "-o" ? 0 : 1);
            for (int i = 0; i < 3; ++i) numbers[i] = static_cast<float>(ahead.number().value_or(numbers[i]));
            if (option == "-o") offset = numbers;
            if (option == "-s") map.texture.scale = numbers;
            if (option == "-bm") map.strength = numbers.x;
        } else {
            break;
        }
    }
    // OBJ's V runs up the image, and the vertices have been turned to run down it.
    map.texture.offset = {offset.x, 1 - map.texture.scale.y - offset.y};
    return map;
}

TextureLoader::Source colour_with_alpha(const std::optional<Map>& colour, const Map& alpha) {
    const auto decode = [=] {
        const MipChain mask = decode_or_white(alpha);
        // An image with no alpha of its own holds the mask as grey, unless it is just the colour map named again.
        const bool own =
            std::ranges::any_of(mask.level(0), [](Rgba8 t) { return t.a < 255; }) || name_of(colour) == name_of(alpha);
        return combine(decode_or_white(colour), mask,
                       [own](Rgba8 c, Rgba8 m) { return Rgba8(c.r, c.g, c.b, own ? m.a : m.g); });
    };
    return {formatted("{} with the alpha of {}", name_of(colour), name_of(alpha)), decode};
}

TextureLoader::Source roughness_with_metal(const std::optional<Map>& roughness, const std::optional<Map>& metal) {
    const auto decode = [=] {
        return combine(decode_or_white(roughness), decode_or_white(metal),
                       [](Rgba8 r, Rgba8 m) { return Rgba8(255, r.g, m.b, 255); });
    };
    return {formatted("{} with the metal of {}", name_of(roughness), name_of(metal)), decode};
}

TextureLoader::Source normals_from_bump(const Map& bump) {
    const auto decode = [=] {
        MipChain image = decode_or_white(bump);
        const std::span<const Rgba8> texels = image.level(0);
        const auto faces_out = [](Rgba8 t) { return t.b > 160 && t.b > std::max(t.r, t.g) + 24; };
        if (static_cast<size_t>(std::ranges::count_if(texels, faces_out)) * 2 > texels.size()) return image;

        // MTL gives heights no unit. White stands this share of the image's width above black.
        constexpr float depth = 0.005f;
        const uvec2 size = image.size();
        const auto height = [&](size_t x, size_t y) {
            return static_cast<float>(texels[y % size.y * size.x + x % size.x].g) / 255;
        };
        MipChain normals(size);
        for (size_t y = 0; y < size.y; ++y) {
            for (size_t x = 0; x < size.x; ++x) {
                const vec2 fall(height(x + size.x - 1, y) - height(x + 1, y),
                                height(x, y + 1) - height(x, y + size.y - 1));
                const vec3 normal = glm::normalize(vec3(fall * (depth * static_cast<float>(size.x) / 2), 1));
                normals.level(0)[y * size.x + x] = Rgba8(normal * 127.5f + 127.9f, 255);
            }
        }
        return normals;
    };
    return {formatted("{} as a bump map", name_of(bump)), decode};
}

}  // namespace candela::obj
