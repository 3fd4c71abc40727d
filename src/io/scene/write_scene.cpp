#include "core/text.h"
#include "io/file.h"
#include "io/scene/format.h"
#include "io/scene/scene_file.h"
#include "scene/entity_record.h"

namespace candela {
namespace {

using Members = std::vector<std::string>;

std::string member_text(std::string_view key, const std::string& text) {
    return value_text(std::string(key)) + ": " + text;
}

std::string on_lines(const Members& members, std::string_view brackets, size_t depth) {
    if (members.empty()) return std::string(brackets);
    const std::string indent = "\n" + std::string(2 * depth, ' ');
    return brackets[0] + indent + "  " + join(members, "," + indent + "  ") + indent + brackets[1];
}

// On one line, if that is short.
std::string object_text(const Members& members, size_t depth) {
    const std::string line = "{" + join(members) + "}";
    return line.size() <= 100 ? line : on_lines(members, "{}", depth);
}

// In the order of their description.
Members members_of(const Fields& values, std::span<const FieldAccess> described, std::string_view part,
                   const Foreign& foreign) {
    Members members;
    for (const FieldAccess& field : described) {
        if (const auto found = values.find(field.name); found != values.end())
            members.push_back(member_text(field.name, value_text(found->second)));
    }
    if (described.empty()) {
        for (const auto& [name, value] : values) members.push_back(member_text(name, value_text(value)));
    }
    for (const auto& [key, text] : foreign.texts) {
        if (key.first == part && !key.second.empty()) members.push_back(member_text(key.second, text));
    }
    return members;
}

void add_foreign(Members& members, const Foreign& foreign) {
    for (const auto& [key, text] : foreign.texts) {
        if (key.second.empty()) members.push_back(member_text(key.first, text));
    }
}

std::string entity_text(const EntityRecord& record) {
    if (record.instance)
        fail("'{}' shows a model that is only in memory; give it a model asset in place of that", record.name);
    Members members{member_text("id", value_text(record.id))};
    if (!record.name.empty()) members.push_back(member_text("name", value_text(record.name)));
    if (!record.parent.empty()) members.push_back(member_text("parent", value_text(record.parent)));
    if (record.hidden) members.push_back(member_text("hidden", "true"));
    if (record.moves) members.push_back(member_text("moves", "true"));
    for (const auto& [kind, values] : record.components) {
        const Members fields = members_of(values, kind->fields, kind->name, record.foreign);
        if (!fields.empty() || kind->name != "transform")
            members.push_back(member_text(kind->name, object_text(fields, 3)));
    }
    add_foreign(members, record.foreign);
    return on_lines(members, "{}", 2);
}

std::string asset_text(const std::string& id, const Asset& asset, AssetPaths paths) {
    const std::string path = paths == AssetPaths::absolute && !asset.file.empty() ? asset.file.string() : asset.path;
    Members members{member_text("id", value_text(id)), member_text("path", value_text(path))};
    if (!asset.hash.empty()) members.push_back(member_text("hash", value_text(asset.hash)));
    add_foreign(members, asset.foreign);
    return on_lines(members, "{}", 2);
}

}  // namespace

std::string encode_scene(const Scene& scene, AssetPaths paths) {
    Members assets;
    for (const auto& [id, asset] : scene.assets()) assets.push_back(asset_text(id, asset, paths));
    Members entities;
    for (const Entity entity : scene.entities()) entities.push_back(entity_text(record_of(scene, entity)));
    const Members project =
        members_of(read_fields(project_fields(), &scene.project), project_fields(), "project", scene.foreign);
    Members members{
        member_text("candela", std::to_string(scene_format)), member_text("project", on_lines(project, "{}", 1)),
        member_text("assets", on_lines(assets, "[]", 1)), member_text("entities", on_lines(entities, "[]", 1))};
    add_foreign(members, scene.foreign);
    return on_lines(members, "{}", 0) + "\n";
}

Result<> save_scene(const Scene& scene, const std::filesystem::path& path) {
    return guarded([&] { return encode_scene(scene); }, path.string())
        .and_then([&](const std::string& text) { return write_file(path, as_bytes(text)); })
        .and_then([&] { return flush_folder(std::filesystem::canonical(path).parent_path()); });
}

}  // namespace candela
