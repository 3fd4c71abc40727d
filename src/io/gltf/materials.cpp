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

ImageSource source_of(const std::shared_ptr<const Document>& document, const Json& image) {
    const Json uri = image["uri"];
    if (!uri) {
        const Json view = image["bufferView"];
        return {formatted("the image in bufferViews[{}]", view.whole()),
                [document, view] { return decode_texture(document->view(view).bytes); }};
    }
    if (uri.text().starts_with("data:"))
        return {image.path(), [document, uri] { return decode_texture(decode_data_uri(uri)); }};
    return ImageSource::from_file(
        value_or_fail(guarded([&] { return value_or_fail(document->finder().find(uri.text())); }, image.path())));
}

size_t uv_set_of(const Json& info) {
    return info.extension("KHR_texture_transform")["texCoord"].whole(info["texCoord"].whole(0));
}

class TextureReader {
public:
    explicit TextureReader(const std::shared_ptr<const Document>& document)
        : document_(document),
          textures_(document->root()["textures"].items()),
          images_(document->root()["images"].items()),
          samplers_(document->root()["samplers"].items()) {}

    ImageSource read(const Json& info, const std::array<size_t, 2>& uv_sets, Texture& texture) const {
        read_properties(info, texture);
        if (!std::ranges::contains(uv_sets, uv_set_of(info)))
            info.refuse("it uses a third UV set, and a material may have two");
        texture.uv_set = uv_set_of(info) == uv_sets[0] ? 0 : 1;

        const Json& json = textures_[info["index"].index(textures_.size(), "textures")];
        if (json["sampler"]) {
            const Json& sampler = samplers_[json["sampler"].index(samplers_.size(), "samplers")];
            texture.wrap_u = wrap_of(sampler["wrapS"]);
            texture.wrap_v = wrap_of(sampler["wrapT"]);
            texture.nearest = sampler["magFilter"].whole(0) == 9728;
        }
        Json source = json["source"];
        for (const char* name : {"KHR_texture_basisu", "EXT_texture_webp"}) {
            if (const Json other = json.extension(name)["source"]) source = other;
        }
        return source_of(document_, images_[source.index(images_.size(), "images")]);
    }

private:
    std::shared_ptr<const Document> document_;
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

std::array<size_t, 2> uv_sets_of(const Json& material) {
    const Material kind{.specular_glossiness =
                            static_cast<bool>(material.extension("KHR_materials_pbrSpecularGlossiness"))};
    std::vector<size_t> used;
    for (size_t slot = 0; slot < slot_count; ++slot) {
        const Result<size_t> set = guarded([&] {
            const Json info = material.at(texture_path(kind, static_cast<Slot>(slot)));
            return info ? uv_set_of(info) : SIZE_MAX;
        });
        if (set.value_or(SIZE_MAX) != SIZE_MAX && used.size() < 2 && !std::ranges::contains(used, *set))
            used.push_back(*set);
    }
    if (used.empty() || std::ranges::max(used) < 2) return {0, 1};
    return {used.size() == 1 ? 0 : std::ranges::min(used), std::ranges::max(used)};
}

void read_materials(const std::shared_ptr<const Document>& document, const std::vector<bool>& used, Model& model,
                    TextureLoader& textures) {
    const TextureReader reader(document);
    for (const Json& json : document->root()["materials"].items()) {
        const MaterialId id = model.rest.materials.add(read_factors(json));
        // An override goes by the name.
        if (std::string& name = model.rest.materials[id].name; name.empty())
            name = formatted("material {}", id.index());
        const std::array<size_t, 2> uv_sets = uv_sets_of(json);
        for (size_t slot = 0; slot < slot_count && used[id.index()]; ++slot) {
            const Json info = json.at(texture_path(model.rest.materials[id], static_cast<Slot>(slot)));
            if (!info) continue;
            const Result<> read = guarded([&] {
                textures.request(id, static_cast<Slot>(slot),
                                 reader.read(info, uv_sets, model.rest.materials[id].textures[slot]));
            });
            if (!read) go_on_without("this texture", read.error(), model.warnings);
        }
    }
    model.rest.materials.add({.name = "default"});
}

}  // namespace candela::gltf
