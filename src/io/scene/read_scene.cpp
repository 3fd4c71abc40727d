#include <set>

#include "core/text.h"
#include "io/file.h"
#include "io/json.h"
#include "io/lines.h"
#include "io/scene/format.h"
#include "io/scene/scene_file.h"
#include "scene/entity_record.h"

namespace candela {
namespace {

class SceneReader {
public:
    SceneReader(Scene& scene, Warnings& warnings) : scene_(scene), warnings_(warnings) {}

    void read(const Json& root) {
        const Json version = root["candela"];
        if (!version) fail(R"(this is not a scene, which begins {{"candela": {})", scene_format);
        if (version.whole() > scene_format)
            fail("this scene is in format {}, from a later Candela; this one reads format {}", version.whole(),
                 scene_format);
        for (const auto& [key, member] : root.members()) {
            if (key != "candela" && key != "project" && key != "assets" && key != "entities")
                keep(scene_.foreign, key, {}, member);
        }
        const Fields project = read_known(root["project"], "project", project_fields(), scene_.foreign);
        if (const Result<> set = guarded([&] { write_fields(project_fields(), &scene_.project, project); }); !set)
            fail("project.{}", set.error().message);
        for (const Json& asset : root["assets"].items()) read_asset(asset);

        const std::vector<Json> items = root["entities"].items();
        if (items.size() > limits::entities)
            fail("it has {} entities, and the limit is {}", items.size(), limits::entities);
        std::vector<Entity> entities;
        entities.reserve(items.size());
        for (const Json& item : items) entities.push_back(read_entity(item, entities.size()));
        // A parent may come after its child.
        for (const auto [item, entity] : std::views::zip(items, entities)) {
            const Json parent = item["parent"];
            if (parent.text().empty()) continue;
            if (const Result<> linked = scene_.reparent(entity, find_parent(parent)); !linked)
                parent.refuse("{}", linked.error().message);
        }
    }

private:
    void keep(Foreign& foreign, std::string_view part, std::string_view field, const Json& json) {
        foreign.texts[{std::string(part), std::string(field)}] = json.printed();
        if (told_.emplace(part, field).second)
            warnings_.push_back(json.path() + ": this is not known, so it is kept and does nothing");
    }

    // With no `known`, every field is.
    Fields read_known(const Json& json, std::string_view part, std::span<const FieldAccess> known, Foreign& foreign) {
        Fields fields;
        for (const auto& [key, member] : json.members()) {
            const auto field = std::ranges::find(known, key, &FieldAccess::name);
            if (field == known.end() && !known.empty()) {
                if (key.empty()) member.refuse("a field needs a name");
                keep(foreign, part, key, member);
            } else {
                fields.emplace(key, field != known.end() && field->is_asset ? asset_id(member) : member.value());
            }
        }
        return fields;
    }

    void read_asset(const Json& json) {
        Asset asset{std::string(json["path"].text()), std::string(json["hash"].text())};
        if (asset.path.empty()) json["path"].refuse("this is required, and missing");
        for (const auto& [key, member] : json.members()) {
            if (key != "id" && key != "path" && key != "hash") keep(asset.foreign, key, {}, member);
        }
        const std::string id = json["id"].text().empty() ? scene_.new_id(32) : std::string(json["id"].text());
        if (scene_.find_asset({id}) != nullptr) json["id"].refuse("two assets have the id '{}'", id);
        by_path_.emplace(asset.path, id);
        scene_.set_asset(id, std::move(asset));
    }

    // A person may write a path in place of an id.
    std::string asset_id(const Json& json) {
        std::string given(json.text());
        if (scene_.find_asset({given}) != nullptr || !given.contains('.')) return given;
        std::string& id = by_path_[given];
        if (id.empty()) scene_.set_asset(id = scene_.new_id(32), Asset{given});
        return id;
    }

    Entity read_entity(const Json& json, size_t rank) {
        EntityRecord record{.id = std::string(json["id"].text()),
                            .rank = rank,
                            .name = std::string(json["name"].text()),
                            .hidden = json["hidden"].flag(),
                            .moves = json["moves"].flag()};
        if (record.id.empty()) record.id = scene_.new_id(12);
        if (scene_.with_id(record.id) != entt::null) json["id"].refuse("two entities have the id '{}'", record.id);
        for (const auto& [key, member] : json.members()) {
            if (std::ranges::contains(std::array{"id", "name", "parent", "hidden", "moves"}, key)) continue;
            if (const ComponentKind* kind = find_component_kind(key)) {
                record.components.emplace_back(kind, read_known(member, key, kind->fields, record.foreign));
            } else {
                keep(record.foreign, key, {}, member);
            }
        }
        const Result<Entity> entity = guarded([&] { return restore(scene_, record); });
        if (!entity) fail("{}.{}", json.path(), entity.error().message);
        return *entity;
    }

    Entity find_parent(const Json& json) {
        const std::string wanted(json.text());
        if (const Entity entity = scene_.with_id(wanted); entity != entt::null) return entity;
        if (by_name_.empty()) {
            for (const Entity entity : scene_.entities()) by_name_[scene_.find<Name>(entity)->text].push_back(entity);
        }
        const std::vector<Entity>& named = by_name_[wanted];
        if (named.size() != 1) json.refuse("no entity has the id '{}', and {} have that name", wanted, named.size());
        return named[0];
    }

    Scene& scene_;
    Warnings& warnings_;
    std::set<std::pair<std::string, std::string>> told_;
    std::map<std::string, std::string> by_path_;
    std::map<std::string, std::vector<Entity>> by_name_;
};

}  // namespace

bool is_scene_file(const std::filesystem::path& path) { return lower_case(path.extension().string()) == ".candela"; }

Scene decode_scene(std::string_view text, Warnings& warnings) {
    refuse_placeholder(as_bytes(text));
    const JsonDocument document(text_of(text));
    Scene scene;
    SceneReader(scene, warnings).read(document.root());
    return scene;
}

}  // namespace candela
