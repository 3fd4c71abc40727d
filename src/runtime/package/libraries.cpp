#include "runtime/package/libraries.h"

#include <fstream>
#include <set>

#include <link.h>
#include <nlohmann/json.hpp>

#include "io/file.h"
#include "io/scene/project.h"

namespace candela {
namespace {

namespace fs = std::filesystem;

constexpr auto header_packages = std::to_array<std::string_view>(
    {"cli11", "entt", "fast_float", "glm", "libvulkan-headers", "nlohmann_json", "vulkan-memory-allocator", "xsimd"});

std::vector<fs::path> loaded_libraries() {
    std::vector<fs::path> paths;
    const auto add = [](dl_phdr_info* library, size_t /*size*/, void* list) {
        if (library->dlpi_name[0] == '/') static_cast<std::vector<fs::path>*>(list)->emplace_back(library->dlpi_name);
        return 0;
    };
    dl_iterate_phdr(add, &paths);
    return paths;
}

}  // namespace

std::vector<fs::path> own_libraries() {
    std::vector<fs::path> paths = loaded_libraries();
    const auto embree = std::ranges::find_if(
        paths, [](const fs::path& path) { return path.filename().string().starts_with("libembree"); });
    const fs::path folder = embree != paths.end() ? fs::canonical(embree->parent_path()) : fs::path();
    if (!fs::is_directory(folder / "../conda-meta"))
        fail("only a Candela that runs from its conda environment can make a package");
    for (fs::path& path : paths) path = fs::canonical(path.parent_path()) / path.filename();
    std::erase_if(paths, [&](const fs::path& path) { return path.parent_path() != folder; });
    return paths;
}

void copy_licences(std::span<const fs::path> libraries, const fs::path& folder, Warnings& warnings) {
    const fs::path prefix = libraries[0].parent_path().parent_path();
    std::set<std::string> files;
    for (const fs::path& library : libraries) files.insert(fs::canonical(library).lexically_relative(prefix).string());
    std::set<std::string> lines;
    for (const fs::path& record : fs::directory_iterator(prefix / "conda-meta")) {
        if (record.extension() != ".json") continue;
        const nlohmann::json package = nlohmann::json::parse(std::ifstream(record));
        const auto name = package.at("name").get<std::string>();
        const auto own = package.at("files").get<std::vector<std::string>>();
        if (!std::ranges::contains(header_packages, name) &&
            std::ranges::none_of(own, [&](const std::string& file) { return files.contains(file); }))
            continue;
        lines.insert(
            formatted("{} {}: {}\n", name, package.value("version", ""), package.value("license", "see its folder")));
        fs::create_directories(folder / name);
        // conda keeps the texts with what it downloaded. A few packages install theirs.
        if (const fs::path texts = fs::path(package.value("extracted_package_dir", "")) / "info/licenses";
            texts.is_absolute() && fs::is_directory(texts))
            fs::copy(texts, folder / name, fs::copy_options::recursive);
        for (const fs::path file : own) {
            if (lies_within(file, "share/licenses"))
                fs::copy(prefix / file, folder / name, fs::copy_options::skip_existing);
        }
        if (fs::is_empty(folder / name))
            warnings.push_back(
                formatted("conda's cache has no text of {}'s licence, so the package only names it", name));
    }
    std::string list =
        "This game is played by Candela, which has these libraries from conda-forge. Each has a folder here.\n\n";
    for (const std::string& line : lines) list += line;
    value_or_fail(write_file(folder / "README.txt", as_bytes(list)));
}

}  // namespace candela
