#include "io/load_model.h"

#include "core/text.h"
#include "io/gltf/gltf.h"
#include "io/obj/obj.h"

namespace candela {

bool is_model_file(const std::filesystem::path& path) {
    const std::string extension = lower_case(path.extension().string());
    return extension == ".gltf" || extension == ".glb" || extension == ".obj";
}

Result<std::shared_ptr<const Model>> load_model(const std::filesystem::path& path,
                                                std::span<const std::filesystem::path> asset_roots) {
    const auto load = [&]() -> std::shared_ptr<const Model> {
        const MappedFile file(path);
        refuse_placeholder(file.bytes());
        const AssetFinder finder(path, asset_roots);
        const bool signed_gltf = as_text(file.bytes()).starts_with("glTF");
        const bool gltf = signed_gltf || lower_case(path.extension().string()) != ".obj";
        if (!signed_gltf && !is_model_file(path))
            fail("this is not a kind of model that Candela reads: .gltf, .glb or .obj");

        Model model = gltf ? read_gltf(file.bytes(), finder) : read_obj(file.bytes(), path.stem().string(), finder);
        for (std::string& warning : model.warnings) warning = formatted("{}: {}", path.string(), warning);
        model.sources = finder.found();
        model.sources.push_back(path);
        return std::make_shared<Model>(std::move(model));
    };
    return guarded(load, path.string());
}

}  // namespace candela
