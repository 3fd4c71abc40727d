#include "io/obj/mtl.h"

#include <algorithm>

#include "core/text.h"
#include "io/obj/lines.h"
#include "io/obj/maps.h"

namespace candela::obj {
namespace {

// Turns one `newmtl` block into a metal-roughness material.
class MaterialMaker {
public:
    MaterialMaker(const MaterialLibrary::Definition& definition, const AssetFinder& finder, Warnings& warnings)
        : definition_(definition), finder_(finder), warnings_(warnings) {}

    void make(MaterialId id, Material& material, TextureLoader& textures) const {
        const std::optional<Map> colour_map = map({"map_kd"});
        const std::optional<Map> alpha_map = map({"map_d"});
        const std::optional<Map> emission_map = map({"map_ke"});
        const std::optional<Map> roughness_map = map({"map_pr"});
        const std::optional<Map> metal_map = map({"map_pm"});
        const std::optional<Map> bump_map = map({"norm", "map_bump", "bump"});

        // Exporters write a black factor beside a map to mean that the map stands alone.
        const auto factor = [](std::optional<vec3> given, bool mapped, vec3 absent) {
            return mapped && given.value_or(vec3(0)) == vec3(0) ? vec3(1) : given.value_or(absent);
        };
        material.base_colour = vec4(factor(colour("kd"), colour_map.has_value(), material.base_colour), opacity());
        material.emission = factor(colour("ke"), emission_map.has_value(), vec3(0));
        material.metallic = metal_map ? 1 : number("pm").value_or(0);
        // Before Pm, a metal was a strong Ks over a black Kd. Blender writes a Ks of 0.5 for anything else.
        if (const vec3 shine = colour("ks").value_or(vec3(0));
            !number("pm") && vec3(material.base_colour) == vec3(0) && std::max({shine.r, shine.g, shine.b}) > 0.5f) {
            material.base_colour = vec4(shine, material.base_colour.a);
            material.metallic = 1;
        }
        material.roughness = roughness_map ? 1 : roughness().value_or(material.roughness);
        material.coat = number("pc").value_or(0);
        material.coat_roughness = number("pcr").value_or(0);
        // Exporters write an index of 1 where they have none.
        if (const float ior = number("ni").value_or(0); ior > 1.01f) material.ior = ior;
        if (alpha_map || material.base_colour.a < 1) material.alpha_mode = AlphaMode::blend;

        const auto request = [&](Slot slot, const Map& placement, TextureLoader::Source source) {
            material.texture(slot) = placement.texture;
            textures.request(id, slot, std::move(source));
        };
        if (alpha_map) {
            request(Slot::base_colour, colour_map.value_or(*alpha_map), colour_with_alpha(colour_map, *alpha_map));
        } else if (colour_map) {
            request(Slot::base_colour, *colour_map, TextureLoader::from_file(colour_map->path));
        }
        if (emission_map) request(Slot::emission, *emission_map, TextureLoader::from_file(emission_map->path));
        if (const std::optional<Map>& either = roughness_map ? roughness_map : metal_map) {
            request(Slot::metal_roughness, *either, roughness_with_metal(roughness_map, metal_map));
        }
        if (bump_map) {
            material.normal_scale = bump_map->strength;
            request(Slot::normal, *bump_map, normals_from_bump(*bump_map));
        }
    }

private:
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

    // Blender writes Ns as 1000 (1 - roughness)^2, and most other files' exponents suit that too.
    [[nodiscard]] std::optional<float> roughness() const {
        if (const std::optional<float> given = number("pr")) return given;
        return number("ns").transform(
            [](float exponent) { return 1 - std::sqrt(std::clamp(exponent / 1000, 0.0f, 1.0f)); });
    }

    [[nodiscard]] std::optional<Map> map(std::initializer_list<const char*> keywords) const {
        for (const char* keyword : keywords) {
            Words line = words(keyword);
            if (line.rest().empty()) continue;
            Map parsed = take_map_options(line);
            std::string_view name = line.rest();
            if (name.size() > 2 && name.starts_with('"') && name.ends_with('"')) name = name.substr(1, name.size() - 2);
            const Result<std::filesystem::path> path = finder_.find(name, definition_.folder);
            if (path) {
                parsed.path = *path;
                return parsed;
            }
            const std::string warning = path.error().message + "; going on without this texture";
            if (!std::ranges::contains(warnings_, warning)) warnings_.push_back(warning);
        }
        return std::nullopt;
    }

    const MaterialLibrary::Definition& definition_;
    const AssetFinder& finder_;
    Warnings& warnings_;
};

}  // namespace

Material plain_material(bool vertex_colours) {
    return {.name = "default",
            .base_colour = vec4(vec3(vertex_colours ? 1 : 0.6f), 1),
            .metallic = 0,
            .roughness = 0.5f,
            .double_sided = true};
}

bool MaterialLibrary::read(std::string_view names) {
    // It is one name that may hold spaces or, failing that, several.
    if (read_file(names)) return true;
    bool found = false;
    Words words(names);
    for (std::string_view name = words.next(); !name.empty(); name = words.next()) found |= read_file(name);
    return found;
}

bool MaterialLibrary::read_file(std::string_view name) {
    const Result<std::filesystem::path> path = finder_.find(name);
    if (!path) return false;
    const auto parse = [&] {
        const MappedFile file(*path);
        if (!file.bytes().empty()) refuse_placeholder(file.bytes());
        Lines lines(text_of(as_text(file.bytes())));
        Definition* current = nullptr;
        while (std::optional<Words> words = lines.next()) {
            const std::string keyword = lower_case(words->next());
            if (keyword == "newmtl") {
                current = &(definitions_[std::string(words->rest())] = {path->parent_path()});
            } else if (current != nullptr) {
                current->statements[keyword] = words->rest();
            }
        }
    };
    if (const Result<> parsed = guarded(parse, path->string()); !parsed) warnings_.push_back(parsed.error().message);
    return true;
}

MaterialId MaterialLibrary::add(const std::string& name, Table<Material>& materials, TextureLoader& textures) const {
    auto found = definitions_.find(name);
    if (found == definitions_.end()) {
        found = std::ranges::find(definitions_, lower_case(name),
                                  [](const auto& entry) { return lower_case(entry.first); });
    }
    if (found == definitions_.end()) return {};
    const MaterialId id = materials.add(plain_material(false));
    materials[id].name = name;
    MaterialMaker(found->second, finder_, warnings_).make(id, materials[id], textures);
    return id;
}

}  // namespace candela::obj
