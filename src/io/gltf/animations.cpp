#include <algorithm>
#include <charconv>

#include "io/gltf/accessor.h"
#include "io/gltf/properties.h"
#include "io/gltf/readers.h"

namespace candela::gltf {
namespace {

using Values = std::span<const float>;

struct Target {
    size_t width;  // 0 for any.
    std::function<void(Pose&, Values)> apply;
    NodeId node;
};

// Takes "<list>/<index>/" from the front of a pointer.
std::optional<size_t> take_index(std::string_view& pointer, std::string_view list, size_t count) {
    if (!pointer.starts_with(list)) return std::nullopt;
    size_t index = 0;
    const char* end = std::to_address(pointer.end());
    const auto [stop, error] = std::from_chars(pointer.data() + list.size(), end, index);
    if (error != std::errc{} || stop == end || *stop != '/' || index >= count) return std::nullopt;
    pointer = {stop + 1, end};
    return index;
}

std::optional<Target> node_target(size_t node, std::string_view path) {
    const auto target = [node](size_t width, void (*set)(NodeState&, Values)) {
        return Target{width, [node, set](Pose& pose, Values v) { set(pose.nodes[node], v); }, NodeId(node)};
    };
    if (path == "translation")
        return target(3, [](NodeState& n, Values v) { n.transform.translation = {v[0], v[1], v[2]}; });
    if (path == "rotation")
        return target(4, [](NodeState& n, Values v) { n.transform.rotation = {v[3], v[0], v[1], v[2]}; });
    if (path == "scale") return target(3, [](NodeState& n, Values v) { n.transform.scale = {v[0], v[1], v[2]}; });
    if (path == "weights") return target(0, [](NodeState& n, Values v) { n.weights.assign_range(v); });
    if (path == "extensions/KHR_node_visibility/visible")
        return target(1, [](NodeState& n, Values v) { n.visible = v[0] != 0; });
    return std::nullopt;
}

template <class Owner, class Find>
std::optional<Target> property_target(std::string_view path, Find find) {
    for (const Property<Owner>& property : properties_of<Owner>()) {
        if (property.path != path) continue;
        return Target{property.width, [find, place = property.place](Pose& pose, Values v) {
                          std::ranges::copy(v, place(find(pose)));
                      }};
    }
    return std::nullopt;
}

std::optional<Target> material_target(size_t material, const Material& rest, std::string_view path) {
    for (size_t slot = 0; slot < slot_count; ++slot) {
        const std::string prefix = formatted("{}/", texture_path(rest, static_cast<Slot>(slot)));
        if (!path.starts_with(prefix)) continue;
        const auto find = [=](Pose& pose) -> Texture& { return pose.materials[material].textures[slot]; };
        if (auto target = property_target<Texture>(path.substr(prefix.size()), find)) return target;
    }
    return property_target<Material>(path, [=](Pose& pose) -> Material& { return pose.materials[material]; });
}

std::optional<Target> find_target(std::string_view pointer, const Pose& rest) {
    if (const auto i = take_index(pointer, "/nodes/", rest.nodes.size())) return node_target(*i, pointer);
    if (const auto i = take_index(pointer, "/materials/", rest.materials.size()))
        return material_target(*i, rest.materials[*i], pointer);
    if (const auto i = take_index(pointer, "/cameras/", rest.cameras.size())) {
        return property_target<Camera>(pointer, [index = *i](Pose& pose) -> Camera& { return pose.cameras[index]; });
    }
    if (const auto i = take_index(pointer, "/extensions/KHR_lights_punctual/lights/", rest.lights.size())) {
        return property_target<Light>(pointer, [index = *i](Pose& pose) -> Light& { return pose.lights[index]; });
    }
    return std::nullopt;
}

// A node's channel is spelled as the pointer that means the same.
std::string pointer_of(const Json& target, size_t node_count) {
    if (target["node"])
        return formatted("/nodes/{}/{}", target["node"].index(node_count, "nodes"), target["path"].text());
    return std::string(target.extension("KHR_animation_pointer")["pointer"].text());
}

Channel read_channel(const Document& document, const Json& sampler, std::string pointer, const Target& target) {
    Channel channel{.target = std::move(pointer), .apply = target.apply, .node = target.node};
    channel.changes_material = channel.target.starts_with("/materials/");
    channel.rotation = channel.node && channel.target.ends_with("/rotation");
    const std::string_view interpolation = sampler["interpolation"].text();
    if (interpolation == "STEP") channel.interpolation = Channel::Interpolation::step;
    if (interpolation == "CUBICSPLINE") channel.interpolation = Channel::Interpolation::cubic;
    channel.times = read_floats(document, sampler["input"]).values;
    channel.values = read_floats(document, sampler["output"]).values;

    const auto finite = [](float value) { return std::isfinite(value); };
    if (channel.times.empty() || !std::ranges::all_of(channel.times, finite) ||
        !std::ranges::is_sorted(channel.times)) {
        sampler["input"].refuse("expected times in order");
    }
    const size_t keys = channel.times.size() * (interpolation == "CUBICSPLINE" ? 3 : 1);
    const size_t width = target.width != 0 ? target.width : channel.values.size() / keys;
    if (channel.values.size() != keys * width || !std::ranges::all_of(channel.values, finite)) {
        sampler["output"].refuse("expected {} finite numbers for {}, not these {}", keys * width, channel.target,
                                 channel.values.size());
    }
    return channel;
}

}  // namespace

void read_animations(const Document& document, Model& model) {
    for (const Json& json : document.root()["animations"].items()) {
        Animation& animation = model.animations.emplace_back(std::string(json["name"].text()));
        const std::vector<Json> samplers = json["samplers"].items();
        for (const Json& channel : json["channels"].items()) {
            const Result<> read = guarded([&] {
                std::string pointer = pointer_of(channel["target"], model.nodes.size());
                if (pointer.empty()) return;
                const std::optional<Target> target = find_target(pointer, model.rest);
                if (!target) channel.refuse("{} is not something that Candela animates", pointer);
                const Json& sampler = samplers[channel["sampler"].index(samplers.size(), "samplers")];
                animation.channels.push_back(read_channel(document, sampler, std::move(pointer), *target));
            });
            if (!read) model.warnings.push_back(read.error().message + "; going on without this channel");
        }
    }
}

}  // namespace candela::gltf
