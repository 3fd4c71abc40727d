#include <algorithm>
#include <charconv>

#include "core/memory.h"
#include "io/gltf/accessor.h"
#include "io/gltf/properties.h"
#include "io/gltf/readers.h"
#include "io/node_channels.h"

namespace candela::gltf {
namespace {

using Values = std::span<const float>;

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

template <class Owner, class Find>
std::optional<ChannelTarget> property_target(std::string_view path, Find find) {
    for (const Property<Owner>& property : properties_of<Owner>()) {
        if (property.path != path) continue;
        return ChannelTarget{property.width, [find, place = property.place](Pose& pose, Values v) {
                                 std::ranges::copy(v, place(find(pose)));
                             }};
    }
    return std::nullopt;
}

std::optional<ChannelTarget> material_target(size_t material, const Material& rest, std::string_view path) {
    for (size_t slot = 0; slot < slot_count; ++slot) {
        const std::string prefix = formatted("{}/", texture_path(rest, static_cast<Slot>(slot)));
        if (!path.starts_with(prefix)) continue;
        const auto find = [=](Pose& pose) -> Texture& { return pose.materials[material].textures[slot]; };
        if (auto target = property_target<Texture>(path.substr(prefix.size()), find)) return target;
    }
    return property_target<Material>(path, [=](Pose& pose) -> Material& { return pose.materials[material]; });
}

std::optional<ChannelTarget> find_target(std::string_view pointer, const Pose& rest) {
    if (const auto i = take_index(pointer, "/nodes/", rest.nodes.size())) return node_target(*i, pointer);
    if (const auto i = take_index(pointer, "/materials/", rest.materials.size())) {
        std::optional<ChannelTarget> target = material_target(*i, rest.materials[*i], pointer);
        if (target) target->material = MaterialId(*i);
        return target;
    }
    if (const auto i = take_index(pointer, "/cameras/", rest.cameras.size())) {
        return property_target<Camera>(pointer, [index = *i](Pose& pose) -> Camera& { return pose.cameras[index]; });
    }
    if (const auto i = take_index(pointer, "/extensions/KHR_lights_punctual/lights/", rest.lights.size())) {
        return property_target<Light>(pointer, [index = *i](Pose& pose) -> Light& { return pose.lights[index]; });
    }
    return std::nullopt;
}

// A node's channel is spelled as the pointer that means the same. A mesh's weights are those of the nodes that show it
// and have none of their own.
std::vector<std::string> pointers_of(const Json& target, const std::vector<Json>& nodes, const Model& model) {
    if (target["node"])
        return {formatted("/nodes/{}/{}", target["node"].index(nodes.size(), "nodes"), target["path"].text())};
    std::string_view pointer = target.extension("KHR_animation_pointer")["pointer"].text();
    std::vector<std::string> pointers;
    if (const auto mesh =
            pointer.contains("/weights") ? take_index(pointer, "/meshes/", model.meshes.size()) : std::nullopt) {
        for (size_t i = 0; i < nodes.size(); ++i) {
            if (model.nodes[i].mesh.index() == *mesh && !nodes[i]["weights"])
                pointers.push_back(formatted("/nodes/{}/{}", i, pointer));
        }
    } else if (!pointer.empty()) {
        pointers.emplace_back(pointer);
    }
    return pointers;
}

Channel read_channel(const Document& document, const Json& sampler, std::string pointer, const ChannelTarget& target) {
    Channel channel = channel_for(std::move(pointer), target);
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
    struct Wanted {
        size_t animation;
        Json sampler;
        std::string pointer;
        ChannelTarget target;
    };
    const auto attempt = [&](const auto& work) {
        if (const Result<> done = guarded(work); !done) go_on_without("this channel", done.error(), model.warnings);
    };
    const std::vector<Json> nodes = document.root()["nodes"].items();
    std::vector<Wanted> wanted;
    double values = 0;
    for (const Json& json : document.root()["animations"].items()) {
        const std::vector<Json> samplers = json["samplers"].items();
        for (const Json& channel : json["channels"].items()) {
            attempt([&] {
                for (const std::string& pointer : pointers_of(channel["target"], nodes, model)) {
                    const std::optional<ChannelTarget> target = find_target(pointer, model.rest);
                    if (!target) channel.refuse("{} is not something that Candela animates", pointer);
                    const Json& sampler = samplers[channel["sampler"].index(samplers.size(), "samplers")];
                    values +=
                        static_cast<double>(document.count_of(sampler["input"]) +
                                            document.count_of(sampler["output"]) * std::max<size_t>(target->width, 1));
                    wanted.emplace_back(model.animations.size(), sampler, pointer, *target);
                }
            });
        }
        model.animations.emplace_back(std::string(json["name"].text()));
    }
    check_memory(values * sizeof(float), "its animations");
    for (const Wanted& each : wanted) {
        attempt([&] {
            model.animations[each.animation].channels.push_back(
                read_channel(document, each.sampler, each.pointer, each.target));
        });
    }
}

}  // namespace candela::gltf
