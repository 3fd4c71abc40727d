

#include <algorithm>

#include "io/gltf/readers.h"
#include "io/gltf/splats.h"
#include "io/readers.h"

namespace candela {
namespace {

constexpr auto understood = std::to_array<std::string_view>({
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_gaussian_splatting",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_diffuse_transmission",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "KHR_xmp",
    "KHR_xmp_json_ld",
});

void check_extensions(const Json& root, Warnings& warnings) {
    for (const Json& name : root["extensionsRequired"].items()) {
        if (!std::ranges::contains(understood, name.text()))
            name.refuse("the file needs {}, which Candela can't read", name.text());
    }
    for (const Json& name : root["extensionsUsed"].items()) {
        if (!std::ranges::contains(understood, name.text())) {
            warnings.push_back(formatted("the extension {} is ignored", name.text()));
        }
    }
}

std::vector<bool> used_materials(const Model& model, size_t count) {
    std::vector<bool> used(count + 1);
    for (const Mesh& mesh : model.meshes) {
        for (const Primitive& primitive : mesh.primitives) {
            used[primitive.material.index()] = true;
            for (const MaterialId material : primitive.variant_materials) {
                if (material) used[material.index()] = true;
            }
        }
    }
    return used;
}

}  // namespace

Draft read_gltf(const Reading& reading) {
    const auto document = std::make_shared<const gltf::Document>(reading.bytes, reading.finder);
    const Json& root = document->root();
    Draft draft;
    Model& model = draft.model;
    check_extensions(root, model.warnings);
    for (const Json& variant : root.extension("KHR_materials_variants")["variants"].items()) {
        model.variants.emplace_back(variant["name"].text("unnamed"));
    }

    read_nodes(*document, reading.options.scene, model);
    read_meshes(*document, draft);
    read_materials(document, used_materials(model, root["materials"].items().size()), model, reading.textures);
    gltf::give_splats_material(draft, reading.textures);
    read_animations(*document, model);
    return draft;
}

}  // namespace candela
