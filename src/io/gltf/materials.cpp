#include "io/gltf/properties.h"
#include "io/gltf/readers.h"
#include "io/image_file.h"

namespace candela::gltf {
namespace {

Wrap wrap_of(const Json& json) {
    switch (json.whole(0)) {
        case 33071:
            return Wrap::clamp;
        case 33648:
            return Wrap::mirror;
        default:
            return Wrap::repeat;
    }
}

TextureLoader::Source source_of(const Document& document, const Json& image) {
    const Json uri = image["uri"];
    if (!uri)
        return {image.path(), [&document, image] { return decode_texture(document.view(image["bufferView"]).bytes); }};
    if (uri.text().starts_with("data:")) return {image.path(), [uri] { return decode_texture(decode_data_uri(uri)); }};
    const Result<std::filesystem::path> path = document.finder().find(uri.text());
    if (path) return TextureLoader::from_file(*path);
    return {image.path(), [error = path.error()]() -> MipChain { throw Failure(error); }};
}

class TextureReader {
public:
    explicit TextureReader(const Document& document)
        : document_(document),
          textures_(document.root()["textures"].items()),
          images_(document.root()["images"].items()),
          samplers_(document.root()["samplers"].items()) {}

    TextureLoader::Source read(const Json& info, Texture& texture) const {
        read_properties(info, texture);
        const size_t uv_set = info.extension("KHR_texture_transform")["texCoord"].whole(info["texCoord"].whole(0));
        if (uv_set > 1) info.refuse("it uses UV set {}, and only sets 0 and 1 are read", uv_set);
        texture.uv_set = static_cast<uint32_t>(uv_set);

        const Json& json = textures_[info["index"].index(textures_.size(), "textures")];
        if (json["sampler"]) {
            const Json& sampler = samplers_[json["sampler"].index(samplers_.size(), "samplers")];
            texture.wrap_u = wrap_of(sampler["wrapS"]);
            texture.wrap_v = wrap_of(sampler["wrapT"]);
            texture.nearest = sampler["magFilter"].whole(0) == 9728;
        }
        const Json webp = json.extension("EXT_texture_webp")["source"];
        return source_of(document_, images_[(webp ? webp : json["source"]).index(images_.size(), "images")]);
    }

private:
    const Document& document_;
    std::vector<Json> textures_;
    std::vector<Json> images_;
    std::vector<Json> samplers_;
};

Material read_factors(const Json& json) {
    Material material{.name = std::string(json["name"].text())};
    read_properties(json, material);
    const std::string_view mode = json["alphaMode"].text();
    if (mode == "MASK") material.alpha_mode = AlphaMode::mask;
    if (mode == "BLEND") material.alpha_mode = AlphaMode::blend;
    material.double_sided = json["doubleSided"].flag();
    material.unlit = static_cast<bool>(json.extension("KHR_materials_unlit"));
    // Beside the older model, the core's values are only a stand-in for programs that lack it.
    if (const Json older = json.extension("KHR_materials_pbrSpecularGlossiness")) {
        material.specular_glossiness = true;
        if (!older["diffuseFactor"]) material.base_colour = vec4(1);
    }
    return material;
}

}  // namespace

void read_materials(const Document& document, const std::vector<bool>& used, Model& model, TextureLoader& textures) {
    const TextureReader reader(document);
    for (const Json& json : document.root()["materials"].items()) {
        const MaterialId id = model.rest.materials.add(read_factors(json));
        for (size_t slot = 0; slot < slot_count && used[id.index()]; ++slot) {
            const Json info = json.at(texture_path(model.rest.materials[id], static_cast<Slot>(slot)));
            if (!info) continue;
            const Result<> read = guarded([&] {
                textures.request(id, static_cast<Slot>(slot),
                                 reader.read(info, model.rest.materials[id].textures[slot]));
            });
            if (!read) model.warnings.push_back(read.error().message + "; going on without this texture");
        }
    }
    model.rest.materials.add({.name = "default"});
}

}  // namespace candela::gltf
