#include "engine/model_info.h"

#include <set>

#include <nlohmann/json.hpp>

#include "core/text.h"
#include "engine/camera.h"
#include "render/deform.h"
#include "scene/animation.h"
#include "scene/follower.h"

namespace candela {
namespace {

using Json = nlohmann::ordered_json;

Json triple(const dvec3& v) { return {v.x, v.y, v.z}; }

// All of a scene's models as one, as far as lists go.
Model lists_of(const Scene& scene) {
    Model all;
    for (const Asset& asset : scene.assets() | std::views::values) {
        if (!asset.model) continue;
        all.animations.append_range(asset.model->animations);
        for (const std::string& variant : asset.model->variants) {
            if (!std::ranges::contains(all.variants, variant)) all.variants.push_back(variant);
        }
    }
    return all;
}

Json gather_info(const Subject& subject) {
    const Scene& scene = subject.scene;
    const bool is_scene = subject.model == entt::null;
    const Model lists = lists_of(scene);
    const Model& model = is_scene ? lists : *scene.find<ModelInstance>(subject.model)->model;
    Warnings warnings = subject.faults;
    warnings.append_range(subject.warnings);
    const Snapshot snapshot = take_snapshot(scene);
    const std::shared_ptr<const Shapes> shapes = flatten(snapshot);
    size_t vertices = 0;
    std::set<uint32_t> materials;
    std::set<const MipChain*> images;
    for (const PlacedGeometry& placed : shapes->geometries) {
        vertices += placed.geometry->vertices.size();
        materials.insert(placed.material.index());
    }
    for (const uint32_t material : materials) {
        for (const Texture& texture : (*snapshot.materials)[material].textures) images.insert(texture.image.get());
    }
    images.erase(nullptr);

    Json info{{is_scene ? "entities" : "nodes", is_scene ? scene.size() : model.shown.size()},
              {"primitives", shapes->geometries.size()},
              {"triangles", shapes->triangles},
              {"vertices", vertices},
              {"materials", materials.size()},
              {"textures", images.size()},
              {"lights", snapshot.lights.size()},
              {"bounds", nullptr},
              {"cameras", Json::array()},
              {"animations", Json::array()},
              {"scenes", model.scenes},
              {"variants", model.variants},
              {"warnings", warnings}};
    if (!shapes->bounds.empty())
        info["bounds"] = {{"min", triple(shapes->bounds.low)}, {"max", triple(shapes->bounds.high)}};
    for (const PlacedCamera& camera : snapshot.cameras) {
        info["cameras"].push_back({{"name", name_of(camera)},
                                   {"type", camera.camera.orthographic ? "orthographic" : "perspective"},
                                   {"position", triple(camera.world_from_view[3])}});
    }
    for (const Animation& animation : model.animations) {
        info["animations"].push_back({{"name", animation.name}, {"seconds", duration(animation)}});
    }
    return info;
}

std::string as_line(const Json& value) {
    if (value.is_string()) return printable(value.get<std::string>());
    if (value.is_number_float()) return formatted("{:.6g}", value.get<double>());
    if (value.empty()) return "none";
    if (!value.is_structured()) return value.dump();
    std::vector<std::string> parts;
    for (const auto& item : value.items()) {
        parts.push_back(value.is_object() ? item.key() + " " + as_line(item.value()) : as_line(item.value()));
    }
    return join(parts, value.is_object() ? "; " : ",");
}

}  // namespace

std::string model_info_json(const Subject& subject) {
    return gather_info(subject).dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string model_info_text(const Subject& subject) {
    std::string text;
    const Json info = gather_info(subject);
    for (const auto& item : info.items()) {
        const Json& value = item.value();
        std::string label = item.key();
        for (const Json& line : value.is_array() && !value.empty() ? value : Json::array({value})) {
            text += formatted("{:<12}{}\n", std::exchange(label, ""), as_line(line));
        }
    }
    return text;
}

}  // namespace candela
