#include "io/scene/project.h"

#include <set>

#include "core/parallel.h"
#include "core/text.h"
#include "io/load_model.h"
#include "io/scene/scene_file.h"
#include "scene/appearance.h"
#include "scene/entity_record.h"

namespace candela {
namespace {

namespace fs = std::filesystem;

std::shared_ptr<const Model> load_asset(const fs::path& project, const fs::path& file, const LoadOptions& options) {
    LoadOptions own{
        .asset_roots = options.asset_roots, .line_width = options.line_width, .texture_memory = options.texture_memory};
    own.asset_roots.push_back(project);
    return value_or_fail(load_model(file, own));
}

// Finds assets by their path, else by their content, else by their name.
class AssetSearch {
public:
    AssetSearch(const fs::path& project, const LoadOptions& options) : project_(project), roots_{project} {
        for (const fs::path& root : options.asset_roots) roots_.push_back(fs::weakly_canonical(root));
    }

    // It brings the path and the hash up to date.
    void find(Asset& asset) {
        std::string written = asset.path;
        std::ranges::replace(written, '\\', '/');
        fs::path file = project_ / written;
        std::error_code error;
        if (!fs::is_regular_file(file, error) || !is_allowed(file)) {
            const bool outside = fs::is_regular_file(file, error);
            file = search(written, asset.hash);
            if (file.empty() && outside) fail("it lies outside the project's folder; --asset-root allows that");
            if (file.empty())
                fail("it is missing, and no file in the project has its content or is alone in having its name");
            written = file.lexically_relative(project_).string();
        }
        asset.hash = content_hash(file);
        asset.path = written;
        asset.file = file.lexically_normal();
    }

private:
    [[nodiscard]] bool is_allowed(const fs::path& file) const {
        const fs::path real = fs::canonical(file);
        return std::ranges::any_of(roots_, [&](const fs::path& root) { return lies_within(real, root); });
    }

    // By their folded extension, and then from the shortest path on.
    const std::vector<fs::path>& files_like(const fs::path& path) {
        if (!std::exchange(listed_, true)) {
            std::error_code error;
            for (fs::recursive_directory_iterator entry(project_, fs::directory_options::skip_permission_denied);
                 entry != fs::end(entry); entry.increment(error)) {
                if (entry->path().filename().string().starts_with('.') ||
                    (entry->is_directory(error) && fs::exists(entry->path() / packaged_scene, error))) {
                    entry.disable_recursion_pending();
                } else if (entry->is_regular_file(error) && (!entry->is_symlink(error) || is_allowed(*entry))) {
                    files_[folded(entry->path().extension().string())].push_back(*entry);
                }
            }
            for (std::vector<fs::path>& files : files_ | std::views::values)
                std::ranges::sort(files, {}, [](const fs::path& file) {
                    return std::pair(file.native().size(), std::string_view(file.native()));
                });
        }
        return files_[folded(path.extension().string())];
    }

    fs::path search(const fs::path& path, const std::string& hash) {
        const std::string wanted = folded((project_ / path).lexically_normal().string());
        const std::string name = folded(path.filename().string());
        std::vector<fs::path> named;
        for (const fs::path& file : files_like(path)) {
            if (folded(file.string()) == wanted) return file;
            if (folded(file.filename().string()) == name) named.push_back(file);
        }
        for (const std::span<const fs::path> files : {std::span<const fs::path>(named), std::span(files_like(path))}) {
            for (const fs::path& file : hash.empty() ? files.first(0) : files) {
                std::string& known = hashes_[file];
                if (known.empty()) known = guarded([&] { return content_hash(file); }).value_or("unreadable");
                if (known == hash) return file;
            }
        }
        return named.size() == 1 ? named[0] : fs::path();
    }

    fs::path project_;
    std::vector<fs::path> roots_;
    bool listed_ = false;
    std::map<std::string, std::vector<fs::path>> files_;
    std::map<fs::path, std::string> hashes_;
};

void open_assets(OpenedScene& opened, const fs::path& project, const LoadOptions& options) {
    struct Job {
        std::string id;
        Asset asset;
        bool is_model;
        Result<> result;
    };
    const std::multimap<std::string, const ComponentKind*> uses = assets_in_use(opened.scene);
    for (const auto& [id, kind] : uses) {
        if (opened.scene.find_asset({id}) == nullptr)
            opened.faults.push_back(
                formatted("a {} uses the asset '{}', which the scene doesn't list", kind->name, id));
    }
    AssetSearch search(project, options);
    std::vector<Job> jobs;
    for (const auto& [id, asset] : opened.scene.assets()) {
        const auto [first, end] = uses.equal_range(id);
        Job& job = jobs.emplace_back(
            id, asset, std::any_of(first, end, [](const auto& use) { return use.second->name == "model"; }));
        job.result = guarded([&] { search.find(job.asset); }, asset.path);
    }
    parallel_for(jobs.size(), [&](size_t i) {
        Job& job = jobs[i];
        if (job.result && job.is_model)
            job.result = guarded([&] { job.asset.model = load_asset(project, job.asset.file, options); });
    });

    for (Job& job : jobs) {
        job.asset.is_used = uses.contains(job.id);
        if (job.asset.is_used) {
            if (!job.result && job.result.error().kind == Error::Kind::memory) throw Failure(job.result.error());
            if (!job.result) opened.faults.push_back(job.result.error().message);
            if (!job.asset.file.empty()) opened.sources.push_back(job.asset.file);
        }
        if (const Model* model = job.asset.model.get()) {
            opened.sources.append_range(model->sources);
            opened.unfound.append_range(model->unfound);
            opened.warnings.append_range(model->warnings);
        }
        opened.scene.set_asset(job.id, std::move(job.asset));
    }
}

// Of each override, variant and animation that names what its model doesn't have.
Warnings find_mismatches(const Scene& scene) {
    Warnings all;
    Appearances appearances;
    std::set<std::shared_ptr<const Model>> held;
    for (const Entity entity : scene.entities()) {
        if (!scene.has<Overrides>(entity) && !scene.has<ModelUse>(entity) && !scene.has<Animator>(entity)) continue;
        Warnings own;
        const auto [model, variant] = appearances.of(scene, entity, &own);
        if (!model) continue;
        held.insert(model);
        if (!variant.empty() && !std::ranges::contains(model->variants, variant))
            own.push_back(formatted("its model has no variant '{}'", variant));
        if (const auto* animator = scene.find<Animator>(entity)) {
            if (const auto found = guarded([&] { return find_animation(*model, animator->animation); }); !found)
                own.push_back(found.error().message);
        }
        for (const std::string& warning : own)
            all.push_back(formatted("'{}': {}", scene.find<Name>(entity)->text, warning));
    }
    const std::string& camera = scene.project.camera;
    const auto is_first = [&](Entity entity) { return scene.is_called(entity, camera); };
    if (!camera.empty() && std::ranges::none_of(scene.entities_with<Camera>(), is_first))
        all.push_back(formatted("project.camera: there is no camera '{}'", camera));
    return all;
}

}  // namespace

Result<OpenedScene> open_scene(const fs::path& path, const LoadOptions& options) {
    const auto open = [&] {
        Warnings own;
        const MappedFile file(path);
        OpenedScene opened{.scene = decode_scene(as_text(file.bytes()), own)};
        open_assets(opened, fs::canonical(path).parent_path(), options);
        opened.sources.push_back(path);
        own.append_range(find_mismatches(opened.scene));
        for (const std::string& warning : own | std::views::take(100))
            opened.warnings.push_back(path.string() + ": " + warning);
        for (std::string& fault : opened.faults) fault = formatted("{}: {}", path.string(), fault);
        return opened;
    };
    return guarded(open, path.string());
}

Result<Asset> import_asset(const fs::path& project, const fs::path& file, const LoadOptions& options) {
    const auto make = [&] {
        const fs::path folder = fs::canonical(project);
        Asset asset{.hash = content_hash(file), .file = fs::canonical(file)};
        if (!lies_within(asset.file, folder)) fail("it lies outside the project's folder");
        asset.path = asset.file.lexically_relative(folder).string();
        return asset;
    };
    return guarded(make, file.string()).and_then([&](Asset asset) {
        return guarded([&] {
            if (is_model_file(file)) asset.model = load_asset(project, asset.file, options);
            return asset;
        });
    });
}

}  // namespace candela
