#include "runtime/edit/filing.h"

#include "io/file.h"
#include "runtime/edit/presets.h"
#include "runtime/edit/project_files.h"

namespace candela {
namespace {

namespace fs = std::filesystem;

using Assets = std::map<std::string, Asset>;

const Error another_scene{"another scene was opened", Error::Kind::cancelled};

void open_with(Editor& editor, const fs::path& path, std::function<std::unique_ptr<Document>()> open, Then then) {
    editor.tasks().start(
        "Opening " + path.filename().string(), [open = std::move(open)](const Monitor& /*unused*/) { return open(); },
        [&editor, state = editor.document().history.state(),
         then = std::move(then)](Result<std::unique_ptr<Document>> opened) {
            if (opened && editor.document().history.state() != state && editor.document().is_unsaved())
                opened = std::unexpected(Error{"this scene was edited while the other loaded, so it stays open"});
            if (opened) editor.replace_document(std::move(*opened));
            then(opened ? Result<>() : std::unexpected(opened.error()));
        });
    editor.changed();
}

void warn_of(Editor& editor, const Asset& asset) {
    if (!asset.model) return;
    for (const std::string& warning : asset.model->warnings) editor.log(LogLine::Level::warning, warning);
}

// A model whose origin is near its middle would be half in the ground. Any other has its origin where its maker meant.
dvec3 standing_at(const std::shared_ptr<const Model>& model, const dvec3& place) {
    Shapes shapes;
    PosedModel(model, dmat4(1), {}).add_shapes(shapes, PosedModel::Part::both, {}, {});
    const double depth = -shapes.bounds.low.y;
    return place + dvec3(0, depth > shapes.bounds.size().y / 4 ? depth : 0, 0);
}

Entity first_or_new(Editor& editor, std::span<const Entity> entities, const char* preset, const dvec3& place) {
    if (!entities.empty() && editor.scene().contains(entities[0])) return entities[0];
    return add_preset(editor.scene(), editor.history(), preset_named(preset), place);
}

}  // namespace

void open_in(Editor& editor, const fs::path& path, Then then) {
    open_with(editor, path, [path] { return open_document(path); }, std::move(then));
}

void recover_in(Editor& editor, const LeftWork& work, Then then) {
    open_with(
        editor, work.origin, [work] { return recover(work); },
        [&editor, work, then = std::move(then)](const Result<>& opened) {
            if (opened && editor.succeeded(guarded([&] { editor.autosave().keep(editor.document()); }))) discard(work);
            then(opened);
        });
}

void save_in(Editor& editor, const fs::path& path, Then then) {
    const auto gather = [path, assets = editor.document().scene.assets()](const Monitor& monitor) {
        value_or_fail(check_writable(path));
        fs::create_directories(fs::absolute(path).parent_path());
        const fs::path project = fs::weakly_canonical(fs::absolute(path)).parent_path();
        Assets moved;
        for (const auto& [id, asset] : assets) {
            if (monitor.stopped() || asset.file.empty() || !fs::exists(asset.file)) continue;
            if (Asset inside = bring_into(project, asset); inside != asset) moved[id] = std::move(inside);
        }
        return std::pair(moved, assets.size());
    };
    editor.tasks().start(
        "Saving", gather, [&editor, path, subject = editor.subject(), then = std::move(then)](const auto& gathered) {
            if (!gathered || subject != editor.subject())
                return then(std::unexpected(gathered ? another_scene : gathered.error()));
            Document& document = editor.document();
            if (document.scene.assets().size() != gathered->second) return save_in(editor, path, then);
            for (const auto& [id, asset] : gathered->first) {
                if (document.scene.find_asset({id}) == nullptr) continue;
                if (asset.file != document.scene.find_asset({id})->file)
                    editor.log(LogLine::Level::note, formatted("Copied into the project as {}", asset.path));
                document.scene.set_asset(id, asset);
            }
            const Result<> written = guarded([&] { document.write(path); });
            if (written) editor.autosave().discard();
            editor.changed();
            then(written);
        });
    editor.changed();
}

void import_file(Editor& editor, const fs::path& file, std::function<void(const Asset&)> use) {
    const auto read = [file, project = editor.document().project(), copies = !editor.document().path().empty(),
                       known = editor.scene().assets()](const Monitor& /*unused*/) {
        if (kind_of_file(file) == FileKind::other)
            fail("{}: this is not a model, a Lua script or an environment map", file.string());
        const auto loaded = std::ranges::find_if(
            known, [&](const auto& entry) { return entry.second.model && entry.second.file == file; });
        Asset asset = loaded != known.end() ? loaded->second : read_asset(project, file);
        return copies ? bring_into(project, std::move(asset)) : asset;
    };
    const std::string label = "Import " + file.filename().string();
    editor.tasks().start(
        label, read,
        [&editor, label, number = editor.scene_number(), use = std::move(use)](const Result<Asset>& asset) {
            if (!editor.succeeded(asset) || number != editor.scene_number()) return;
            warn_of(editor, *asset);
            editor.edit(label, [&] { use(*asset); });
        });
    editor.changed();
}

void place_file(Editor& editor, const fs::path& file, const dvec3& place, Entity entity) {
    import_file(editor, file, [&editor, place, entity](const Asset& asset) {
        Scene& scene = editor.scene();
        History& history = editor.history();
        if (asset.model) return editor.select({add_model(scene, history, asset, standing_at(asset.model, place))});
        const std::string id = list_asset(scene, history, asset);
        if (kind_of_file(asset.file) == FileKind::script) {
            const Entity owner = first_or_new(editor, std::array{entity}, "Empty", place);
            value_or_fail(history.set_component(owner, "script", Fields{{"asset", id}}));
            return editor.select({owner});
        }
        const Entity owner = first_or_new(editor, scene.entities_with<EnvironmentLight>(), "Environment", dvec3(0));
        value_or_fail(history.set_field(owner, "environment", "kind", "map"));
        value_or_fail(history.set_field(owner, "environment", "map", id));
        editor.select({owner});
    });
}

void assign_file(Editor& editor, const FieldRef& ref, const fs::path& file) {
    import_file(editor, file, [&editor, ref, entities = editor.selection()](const Asset& asset) {
        const std::string id = list_asset(editor.scene(), editor.history(), asset);
        for (const Entity entity : entities) {
            value_or_fail(editor.history().set_field(entity, ref.name, std::string(ref.field->name), id));
            if (ref.name == "environment") value_or_fail(editor.history().set_field(entity, ref.name, "kind", "map"));
        }
    });
}

std::vector<fs::path> asset_files(Editor& editor) {
    std::vector<fs::path> files;
    for (const Asset& asset : editor.document().scene.assets() | std::views::values)
        files.append_range(files_of(asset, editor.document().project()));
    return files;
}

void refresh_assets(Editor& editor) {
    const fs::path project = editor.document().project();
    for (const auto& entry : editor.document().scene.assets()) {
        const Asset& old = entry.second;
        const fs::path file = old.file.empty() ? project / old.path : old.file;
        const Digest stamp = stamp_of(files_of(old, project));
        if (std::error_code error; stamp == old.stamp || !fs::exists(file, error)) continue;
        const std::string label = "Import again " + file.filename().string();
        if (std::ranges::contains(editor.tasks().running(), label, &Tasks::Status::label)) continue;
        const auto take = [&editor, id = entry.first, stamp, subject = editor.subject()](const Result<Asset>& read) {
            Scene& scene = editor.document().scene;
            if (subject != editor.subject() || scene.find_asset({id}) == nullptr) return;
            Asset asset = *scene.find_asset({id});
            // One that is broken stays as it was until it is saved again.
            asset.stamp = stamp;
            if (editor.succeeded(read)) {
                std::tie(asset.hash, asset.file, asset.model, asset.stamp) =
                    std::tie(read->hash, read->file, read->model, read->stamp);
                warn_of(editor, asset);
            }
            scene.set_asset(id, asset);
            kind_of_file(asset.file) == FileKind::environment ? editor.bake_now({}) : editor.changed();
        };
        editor.tasks().start(
            label, [project, file](const Monitor& /*unused*/) { return read_asset(project, file); }, take);
    }
}

}  // namespace candela
