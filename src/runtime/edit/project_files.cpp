#include "runtime/edit/project_files.h"

#include <deque>
#include <set>

#include "core/text.h"
#include "io/load_model.h"
#include "io/scene/scene_file.h"
#include "runtime/file_watch.h"

namespace candela {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view first_script =
    R"(-- `self` is the entity that has this script. Saving the file starts it again.

function start()
end

function update(seconds)
    self.transform.rotation = rotation(seconds):turn(self.transform.rotation)
end
)";

fs::path numbered(const fs::path& path, int number) {
    if (number == 1) return path;
    return path.parent_path() / formatted("{} {}{}", path.stem().string(), number, path.extension().string());
}

// It gives where the first went. They keep their places relative to each other.
fs::path copy_together(std::span<const fs::path> files, const fs::path& folder) {
    fs::path base = files[0].parent_path();
    while (!std::ranges::all_of(files, [&](const fs::path& file) { return lies_within(file, base); }))
        base = base.parent_path();
    for (int number = 1;; ++number) {
        const auto target = [&](const fs::path& file) {
            return files.size() == 1 ? numbered(folder / file.filename(), number)
                                     : numbered(folder / files[0].stem(), number) / file.lexically_relative(base);
        };
        const auto is_taken = [&](const fs::path& file) {
            return fs::exists(target(file)) && content_hash(target(file)) != content_hash(file);
        };
        if (std::ranges::any_of(files, is_taken)) continue;
        for (const fs::path& file : files) {
            const MappedFile content(file);
            if (!fs::exists(target(file))) value_or_fail(write_file(target(file), content.bytes()));
        }
        return target(files[0]);
    }
}

}  // namespace

FileKind kind_of_file(const fs::path& path) {
    const std::string extension = lower_case(path.extension().string());
    if (extension == ".lua") return FileKind::script;
    if (extension == ".hdr" || extension == ".exr") return FileKind::environment;
    return is_model_file(path) ? FileKind::model : FileKind::other;
}

std::vector<fs::path> list_project(const fs::path& project) {
    constexpr size_t most_entries = 50'000;
    std::vector<fs::path> files;
    size_t seen = 0;
    for (std::deque folders{project}; !folders.empty() && seen < most_entries; folders.pop_front()) {
        const auto before = std::ssize(files);
        std::error_code error;
        if (fs::exists(folders.front() / packaged_scene, error)) continue;
        for (fs::directory_iterator entry(folders.front(), error); !error && entry != fs::end(entry);
             entry.increment(error)) {
            ++seen;
            if (entry->path().filename().string().starts_with('.')) continue;
            if (std::error_code ignored; fs::is_directory(entry->symlink_status(ignored))) {
                folders.push_back(*entry);
            } else if (kind_of_file(*entry) != FileKind::other) {
                files.push_back(*entry);
            }
        }
        std::sort(files.begin() + before, files.end());
    }
    return files;
}

Asset read_asset(const fs::path& project, const fs::path& file) {
    const fs::file_time_type begun = fs::file_time_type::clock::now();
    const fs::path real = fs::weakly_canonical(fs::absolute(file));
    const bool inside = !project.empty() && lies_within(real, project);
    value_or_fail(guarded([&] { const MappedFile readable(real); }, file.string()));
    Asset asset = value_or_fail(import_asset(inside ? project : real.parent_path(), real));
    if (!inside) asset.path = real.string();
    asset.stamp = stamp_of(files_of(asset, project), begun);
    return asset;
}

Asset bring_into(const fs::path& project, Asset asset) {
    if (lies_within(asset.file, project)) {
        asset.path = asset.file.lexically_relative(project).string();
        return asset;
    }
    std::set<fs::path> others;
    for (const fs::path& file : files_of(asset.model ? asset : read_asset({}, asset.file), {}))
        others.insert(fs::canonical(file));
    std::vector files{fs::canonical(asset.file)};
    others.erase(files[0]);
    files.append_range(others);
    Asset copy = read_asset(project, copy_together(files, project / "assets"));
    copy.foreign = asset.foreign;
    return copy;
}

std::vector<fs::path> files_of(const Asset& asset, const fs::path& project) {
    if (asset.model) return asset.model->sources;
    return {asset.file.empty() ? project / asset.path : asset.file};
}

OpenedScene read_detached(std::string_view text, const fs::path& project, const std::map<std::string, Asset>& known) {
    OpenedScene opened;
    opened.scene = decode_scene(text, opened.warnings);
    for (const auto& entry : std::map(opened.scene.assets())) {
        const auto same = known.find(entry.first);
        Result<Asset> asset = same != known.end()
                                  ? same->second
                                  : guarded([&] { return read_asset(project, project / entry.second.path); });
        if (!asset) {
            opened.faults.push_back(asset.error().message);
            continue;
        }
        asset->foreign = entry.second.foreign;
        opened.scene.set_asset(entry.first, std::move(*asset));
    }
    return opened;
}

fs::path make_script(const fs::path& project, const std::string& name) {
    std::string stem = folded(name).substr(0, 40);
    std::ranges::replace_if(stem, [](unsigned char c) { return c > 127 || std::isalnum(c) == 0; }, '_');
    const fs::path wanted = project / "scripts" / ((stem.empty() ? "script" : stem) + ".lua");
    int number = 1;
    while (fs::exists(numbered(wanted, number))) ++number;
    value_or_fail(write_file(numbered(wanted, number), as_bytes(first_script)));
    return numbered(wanted, number);
}

}  // namespace candela
