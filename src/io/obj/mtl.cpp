#include "io/obj/mtl.h"

#include <algorithm>

#include "core/text.h"
#include "io/lines.h"
#include "io/maps.h"
#include "io/mesh/draft.h"

namespace candela::obj {
namespace {

// Takes the options from the front of a map statement, and leaves its file name.
Map take_map_options(Words& words) {
    constexpr auto with_a_word = std::to_array<std::string_view>({"-blendu", "-blendv", "-cc", "-type", "-colorspace"});
    constexpr auto with_numbers =
        std::to_array<std::string_view>({"-boost", "-mm", "-t", "-texres", "-o", "-s", "-bm"});
    Map map;
    vec2 offset(0);
    for (Words ahead = words;; words = ahead) {
        const std::string option = lower_case(ahead.next());
        if (option == "-clamp") {
            map.texture.wrap_u = map.texture.wrap_v = is_word(ahead.next(), "on") ? Wrap::clamp : Wrap::repeat;
        } else if (option == "-imfchan") {
            const size_t channel = std::string_view("rgbm").find(lower_case(ahead.next()));
            if (channel < 4) map.channel = static_cast<int>(channel);
        } else if (std::ranges::contains(with_a_word, option)) {
            ahead.next();
        } else if (std::ranges::contains(with_numbers, option)) {
            vec3 numbers(option == "-o" ? 0 : 1);
            for (int i = 0; i < 3; ++i) numbers[i] = static_cast<float>(ahead.number().value_or(numbers[i]));
            if (!is_place(numbers)) continue;
            if (option == "-o") offset = numbers;
            if (option == "-s") map.texture.scale = numbers;
            if (option == "-bm") map.strength = numbers.x;
            if (option == "-mm") map.inverted = numbers.y < 0;
        } else {
            break;
        }
    }
    // OBJ's V runs up the image, and the vertices have been turned to run down it.
    map.texture.offset = {offset.x, 1 - map.texture.scale.y - offset.y};
    return map;
}

// Turns one `newmtl` block into a metal-roughness material.
class MaterialMaker {
public:
    MaterialMaker(const MaterialLibrary::Definition& definition, const AssetFinder& finder, Warnings& warnings)
        : definition_(definition), finder_(finder), warnings_(warnings) {}

    [[nodiscard]] Maps maps() const {
        const bool blender = definition_.by_blender;
        const auto inverted = [](Map found) {
            found.inverted = !found.inverted;
            return found;
        };
        Maps found{map({"map_kd"}), map({"map_d"}),  map({"map_ke"}),
                   map({"map_pr"}), map({"map_pm"}), map({"norm", "map_bump", "bump"})};
        if (!found.alpha) found.alpha = map({"map_tr"}).transform(inverted);
        if (!found.roughness) found.roughness = blender ? map({"map_ns"}) : map({"map_ns"}).transform(inverted);
        if (!found.metal && blender) found.metal = map({"map_refl", "refl"});
        return found;
    }

    [[nodiscard]] Material factors(bool has_colour_map) const {
        Material material = plain_material(has_colour_map);
        material.base_colour = vec4(colour("kd").value_or(material.base_colour), opacity());
        material.emission = colour("ke").value_or(vec3(0));
        material.roughness =
            number("pr").value_or(number("ns").transform(roughness_from_exponent).value_or(material.roughness));
        material.metallic = number("pm").value_or(0);
        material.coat = number("pc").value_or(0);
        material.coat_roughness = number("pcr").value_or(0);
        material.sheen_colour = colour("ps").value_or(vec3(0));
        material.sheen_roughness = 0.5f;
        material.anisotropy = number("aniso").value_or(0);
        material.anisotropy_rotation = glm::two_pi<float>() * number("anisor").value_or(0);
        // Exporters write an index of 1 where they have none.
        if (const float ior = number("ni").value_or(0); ior > 1.01f) material.ior = ior;
        if (definition_.by_blender) {
            const float model = number("illum").value_or(0);
            if (!number("pm") && (model == 3 || model == 6)) material.metallic = number("ka").value_or(0);
            material.transmission = number("tf").value_or(0);
        } else if (!number("pm") && !has_colour_map) {
            read_older_terms(material);
        }
        return material;
    }

private:
    // Glass is illumination model 6 or 7, and a metal is a strong Ks over a Kd that is about black.
    void read_older_terms(Material& material) const {
        const auto most = [](const vec3& c) { return std::max({c.r, c.g, c.b}); };
        const float model = number("illum").value_or(0);
        const vec3 shine = colour("ks").value_or(vec3(0));
        if ((model == 6 || model == 7) && number("ni").value_or(0) > 1.01f) {
            material.base_colour = vec4(1);
            material.transmission = material.thickness = 1;
        } else if (most(material.base_colour) <= 0.01f && most(shine) > 0.5f) {
            material.base_colour = vec4(shine, material.base_colour.a);
            material.metallic = 1;
        }
    }

    [[nodiscard]] Words words(const std::string& keyword) const {
        const auto found = definition_.statements.find(keyword);
        return Words(found == definition_.statements.end() ? std::string_view() : found->second);
    }

    [[nodiscard]] std::optional<vec3> colour(const std::string& keyword) const {
        Words line = words(keyword);
        const std::optional<double> red = line.number();
        if (!red) return std::nullopt;
        const double green = line.number().value_or(*red);
        const vec3 value(*red, green, line.number().value_or(*red));
        return is_finite(value) ? std::optional(value) : std::nullopt;
    }

    [[nodiscard]] std::optional<float> number(const std::string& keyword) const {
        return colour(keyword).transform([](vec3 value) { return value.x; });
    }

    // Some exporters mean opacity by Tr, so a lone Tr of 1 is taken as opaque, not as invisible.
    [[nodiscard]] float opacity() const {
        const float transparency = number("tr").value_or(0);
        return number("d").value_or(transparency < 1 ? 1 - transparency : 1);
    }

    [[nodiscard]] std::optional<Map> map(std::initializer_list<const char*> keywords) const {
        for (const char* keyword : keywords) {
            Words line = words(keyword);
            if (line.rest().empty()) continue;
            Map parsed = take_map_options(line);
            const std::string_view name = unquoted(line.rest());
            Result<std::filesystem::path> path = finder_.find(name, definition_.folder);
            // Some exporters put the options after the name.
            if (const size_t dash = name.find(" -"); !path && dash != std::string_view::npos) {
                Words after(name.substr(dash));
                const Map later = take_map_options(after);
                if (const auto shorter = finder_.find(unquoted(trim(name.substr(0, dash))), definition_.folder);
                    shorter && after.next().empty())
                    std::tie(path, parsed) = std::tie(shorter, later);
            }
            if (path) {
                parsed.image = ImageSource::from_file(*path);
                return parsed;
            }
            go_on_without("this texture", path.error(), warnings_);
        }
        return std::nullopt;
    }

    const MaterialLibrary::Definition& definition_;
    const AssetFinder& finder_;
    Warnings& warnings_;
};

}  // namespace

bool MaterialLibrary::read(std::string_view names) {
    // It is one name that may hold spaces or, failing that, several.
    if (read_file(unquoted(names))) return true;
    bool found = false;
    Words words(names);
    for (std::string_view name = words.next(); !name.empty(); name = words.next()) found |= read_file(unquoted(name));
    return found;
}

bool MaterialLibrary::read_file(std::string_view name) {
    const Result<std::filesystem::path> path = finder_.find(name);
    if (!path || !files_.insert(*path).second) return path.has_value();
    const auto read_it = [&] {
        const MappedFile file(*path);
        if (!file.bytes().empty()) refuse_placeholder(file.bytes());
        parse(text_of(as_text(file.bytes())), path->parent_path());
    };
    if (const Result<> parsed = guarded(read_it, path->string()); !parsed)
        go_on_without("this library", parsed.error(), warnings_);
    return true;
}

void MaterialLibrary::parse(std::string_view text, const std::filesystem::path& folder) {
    Lines lines(text);
    Definition* current = nullptr;
    while (std::optional<Words> words = lines.next()) {
        const std::string keyword = lower_case(words->next());
        if (keyword == "newmtl") {
            const std::string name(words->rest());
            current = &(definitions_[name] = {folder, text.starts_with("# Blender")});
            names_[folded(name)] = name;
        } else if (current != nullptr) {
            current->statements[keyword] = words->rest();
        }
    }
}

MaterialId MaterialLibrary::add(const std::string& name, Table<Material>& materials, TextureLoader& textures) const {
    const auto alike = names_.find(folded(name));
    if (alike == names_.end()) return {};
    const MaterialMaker maker(definitions_.at(definitions_.contains(name) ? name : alike->second), finder_, warnings_);
    const Maps maps = maker.maps();
    const MaterialId id = materials.add(maker.factors(maps.colour.has_value()));
    materials[id].name = name;
    add_maps(maps, id, materials[id], textures);
    return id;
}

}  // namespace candela::obj
