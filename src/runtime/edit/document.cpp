#include "runtime/edit/document.h"

#include "io/file.h"
#include "io/scene/scene_file.h"
#include "runtime/edit/presets.h"
#include "runtime/edit/project_files.h"
#include "runtime/file_watch.h"

namespace candela {

namespace fs = std::filesystem;

fs::path Document::path() const { return is_scene_file(origin) ? origin : fs::path(); }

bool Document::is_changed_on_disk() const {
    return !path().empty() && guarded([&] { return content_hash(origin); }).value_or(hash_on_disk) != hash_on_disk;
}

void Document::write(const fs::path& file) {
    value_or_fail(save_scene(scene, file));
    origin = fs::canonical(file);
    hash_on_disk = content_hash(file);
    history.merge_steps(false);
    saved_state = history.state();
}

std::unique_ptr<Document> new_document() {
    Scene scene;
    // Metering would take back most of each change to a light.
    scene.project.fixed_exposure = 0.5f;
    History history(scene);
    for (const char* name : {"Camera", "Sun", "Environment", "Plane"}) {
        const Entity entity = add_preset(scene, history, preset_named(name), dvec3(0));
        if (!scene.has<Shape>(entity)) continue;
        scene.set(entity, Name{"Ground"});
        scene.set(entity, Shape{.kind = Shape::Kind::plane, .size = vec3(20), .colour = vec3(0.35f), .checker = 0});
    }
    return std::make_unique<Document>(std::move(scene));
}

std::unique_ptr<Document> open_document(const fs::path& path) {
    const fs::path real = fs::weakly_canonical(fs::absolute(path));
    const fs::file_time_type begun = fs::file_time_type::clock::now();
    const std::string hash =
        is_scene_file(real) ? value_or_fail(guarded([&] { return content_hash(real); }, path.string())) : "";
    OpenedScene opened = is_scene_file(real) ? value_or_fail(open_scene(real)) : OpenedScene();
    Scene& scene = opened.scene;
    for (auto [id, asset] : std::map(scene.assets())) {
        asset.stamp = stamp_of(files_of(asset, real.parent_path()), begun);
        scene.set_asset(id, std::move(asset));
    }
    if (!is_scene_file(real)) {
        const Asset asset = read_asset(real.parent_path(), real);
        if (!asset.model)
            fail("{}: this is neither a .candela scene nor a model in a format that Candela reads", path.string());
        History history(scene);
        add_model(scene, history, asset, dvec3(0));
        opened.warnings = asset.model->warnings;
    }
    auto document = std::make_unique<Document>(std::move(scene));
    document->origin = real;
    document->hash_on_disk = hash;
    document->warnings = opened.faults;
    document->warnings.append_range(opened.warnings);
    return document;
}

}  // namespace candela
