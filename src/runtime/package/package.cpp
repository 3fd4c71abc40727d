#include "runtime/package/package.h"

#include "engine/baked_light.h"
#include "io/file.h"
#include "io/scene/scene_file.h"
#include "runtime/package/libraries.h"

namespace candela {
namespace {

namespace fs = std::filesystem;

const fs::path this_program = "/proc/self/exe";

// Xlib would look for these where it was installed, and can't title a window without them.
const fs::path packaged_locales = "lib/X11-locale";

// It is hidden, and goes with whatever is left in it.
class PackageDraft {
public:
    explicit PackageDraft(const fs::path& folder) : path_(folder / ".candela-package") {
        fs::remove_all(path_);
        fs::create_directories(path_ / "new/lib");
    }
    PackageDraft(const PackageDraft&) = delete;
    PackageDraft& operator=(const PackageDraft&) = delete;
    ~PackageDraft() {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }

    [[nodiscard]] fs::path operator/(const fs::path& name) const { return path_ / "new" / name; }

    void move_into(const fs::path& folder) const {
        for (const fs::path& entry : std::vector<fs::path>(fs::directory_iterator(path_ / "new"), {})) {
            const fs::path target = folder / entry.filename();
            if (fs::exists(target)) fs::rename(target, path_ / ("old " + entry.filename().string()));
            fs::rename(entry, target);
        }
    }

private:
    fs::path path_;
};

void check_folder(const fs::path& folder, const fs::path& project) {
    if (!fs::exists(folder)) return;
    if (lies_within(project, fs::canonical(folder)))
        fail_usage("{}: the project is in this folder, so no package is written over it", folder.string());
    const auto is_other = [](const fs::path& entry) { return entry.filename() != ".candela-package"; };
    if (!fs::exists(folder / packaged_scene) && std::ranges::any_of(fs::directory_iterator(folder), is_other))
        fail_usage("{}: this folder has other files; a package needs an empty one, or an earlier package",
                   folder.string());
}

// Each under the name that it is asked for by, whatever links lead there.
void copy_game(Subject& subject, const fs::path& project, const fs::path& scene) {
    Scene& own = subject.scene;
    subject.sources.pop_back();
    for (const fs::path& source : std::set(std::from_range, subject.sources)) {
        const fs::path file =
            lies_within(source.lexically_normal(), project) ? source.lexically_normal() : fs::canonical(source);
        if (!lies_within(file, project))
            fail("{}: it lies outside the project's folder; move it in to package it", source.string());
        const fs::path copy = scene.parent_path() / file.lexically_relative(project);
        fs::create_directories(copy.parent_path());
        fs::copy_file(source, copy, fs::copy_options::skip_existing);
    }
    for (const auto& [id, asset] : std::map(own.assets())) {
        if (!asset.is_used) own.set_asset(id, std::nullopt);
    }
    value_or_fail(save_scene(own, scene));
}

}  // namespace

Result<Package> write_package(const ModelRequest& scene, const Settings& settings, const fs::path& folder,
                              const Monitor& monitor) {
    return guarded([&] {
        if (!is_scene_file(scene.path)) fail_usage("{}: a package is made from a .candela scene", scene.path.string());
        Subject subject = value_or_fail(open_whole_subject(scene, settings));
        const fs::path project = fs::canonical(scene.path).parent_path();
        check_folder(folder, project);
        const std::vector<fs::path> libraries = own_libraries();
        std::string name = scene.path.stem().string();
        if (subject.scene.project.title.empty()) subject.scene.project.title = name;
        if (name == "game" || name == "lib" || name == "licences" || name.starts_with('.')) name = "play";
        Package package{folder / name, 0, subject.warnings};

        const PackageDraft draft(folder);
        copy_game(subject, project, draft / packaged_scene);
        // Opening the copy shows that it is whole.
        subject = value_or_fail(open_whole_subject({draft / packaged_scene}, settings));
        if (subject.warnings.size() > package.warnings.size())
            fail("a model's files are not found in the package: {}", subject.warnings[0]);
        save_light(draft / packaged_scene, subject, bake_light(subject, subject.settings, monitor));
        if (monitor.stopped()) throw Failure({"stopped before the package was whole", Error::Kind::cancelled});
        fs::copy_file(this_program, draft / name);
        for (const fs::path& library : libraries) fs::copy_file(library, draft / "lib" / library.filename());
        fs::copy(libraries[0].parent_path() / "../share/X11/locale", draft / packaged_locales,
                 fs::copy_options::recursive);
        copy_licences(libraries, draft / "licences", package.warnings);
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(draft / ""))
            package.bytes += entry.is_regular_file() ? entry.file_size() : 0;
        draft.move_into(folder);
        return package;
    });
}

std::optional<fs::path> enter_own_package() {
    std::error_code error;
    const fs::path folder = fs::read_symlink(this_program, error).parent_path();
    if (error || !fs::exists(folder / packaged_scene, error)) return std::nullopt;
    setenv("XLOCALEDIR", (folder / packaged_locales).c_str(), 0);  // NOLINT(concurrency-mt-unsafe)
    return folder / packaged_scene;
}

}  // namespace candela
