#include "io/load_model.h"

#include <set>

#include "core/memory.h"
#include "core/text.h"
#include "io/node_rules.h"
#include "io/readers.h"

namespace candela {
namespace {

struct ModelFormat {
    std::string_view extension;
    Draft (*read)(const Reading&);
    std::string_view signature;  // Where there is one, it counts for more than the file's name.
};

constexpr auto model_formats = std::to_array<ModelFormat>({
    {".gltf", read_gltf},
    {".glb", read_gltf, "glTF"},
    {".obj", read_obj},
    {".stl", read_stl},
    {".ply", read_ply, "ply\nformat"},
    {".3mf", read_3mf},
    {".fbx", read_fbx, "Kaydara FBX Binary"},
    {".dae", read_collada},
});

const ModelFormat* format_by_name(const std::filesystem::path& path) {
    return std::ranges::find(model_formats, lower_case(path.extension().string()), &ModelFormat::extension);
}

const ModelFormat& format_of(Bytes bytes, const std::filesystem::path& path) {
    const ModelFormat* format = std::ranges::find_if(model_formats, [&](const ModelFormat& each) {
        return !each.signature.empty() && as_text(bytes).starts_with(each.signature);
    });
    if (format == model_formats.end()) format = format_by_name(path);
    if (format == model_formats.end()) {
        std::vector<std::string> known;
        known.reserve(model_formats.size());
        for (const ModelFormat& each : model_formats) known.emplace_back(each.extension);
        fail("this is not a kind of model that Candela reads: {}", join(known));
    }
    return *format;
}

}  // namespace

bool is_model_file(const std::filesystem::path& path) { return format_by_name(path) != model_formats.end(); }

Model read_model(Bytes bytes, const std::filesystem::path& path, const LoadOptions& options) {
    refuse_placeholder(bytes);
    const AssetFinder finder(path, options.asset_roots);
    TextureLoader textures(options.texture_memory ? size_t{*options.texture_memory} << 20 : memory_size() / 2);
    Draft draft = format_of(bytes, path).read({bytes, path.stem().string(), options, finder, textures});
    textures.load(draft.model.rest.materials, draft.model.warnings);
    apply_node_rules(options.node_rules, draft.model);
    Model model = finish_draft(std::move(draft), options);
    if (model.scenes.empty() && !options.scene.empty()) find_named(options.scene, {}, "scene");

    std::set<std::string> said;
    std::erase_if(model.warnings, [&](const std::string& warning) { return !said.insert(warning).second; });
    constexpr size_t most_warnings = 100;
    if (const size_t count = model.warnings.size(); count > most_warnings) {
        model.warnings.resize(most_warnings - 1);
        model.warnings.push_back(formatted("there are {} more warnings", count - model.warnings.size()));
    }
    for (std::string& warning : model.warnings) warning = formatted("{}: {}", path.string(), warning);
    model.unfound = finder.unfound();
    model.sources = finder.found();
    model.sources.push_back(path);
    return model;
}

Result<std::shared_ptr<const Model>> load_model(const std::filesystem::path& path, const LoadOptions& options) {
    const auto load = [&] {
        const MappedFile file(path);
        return std::make_shared<const Model>(read_model(file.bytes(), path, options));
    };
    return guarded(load, path.string());
}

}  // namespace candela
