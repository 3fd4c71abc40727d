#include "io/load_model.h"

#include "core/text.h"
#include "io/gltf/gltf.h"
#include "io/obj/obj.h"

namespace candela {

Result<std::shared_ptr<const Model>> load_model(const std::filesystem::path& path,
                                                std::span<const std::filesystem::path> asset_roots) {
    const auto load = [&]() -> std::shared_ptr<const Model> {
        const MappedFile file(path);
        refuse_placeholder(file.bytes());
        const AssetFinder finder(path, asset_roots);
        const std::string extension = lower_case(path.extension().string());
        const bool gltf = extension == ".gltf" || extension == ".glb" || as_text(file.bytes()).starts_with("glTF");
        if (!gltf && extension != ".obj") fail("this is not a kind of model that Candela reads: .gltf, .glb or .obj");

        Model model = gltf ? read_gltf(file.bytes(), finder) : read_obj(file.bytes(), path.stem().string(), finder);
        for (std::string& warning : model.warnings) warning = std::format("{}: {}", path.string(), warning);
        return std::make_shared<Model>(std::move(model));
    };
    return guarded(load, path.string());
}

}  // namespace candela
