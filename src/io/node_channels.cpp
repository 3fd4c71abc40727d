#include "io/node_channels.h"

#include "core/text.h"

namespace candela {

std::optional<ChannelTarget> node_target(size_t node, std::string_view path) {
    using Values = std::span<const float>;
    const auto target = [node](size_t width, void (*set)(NodeState&, Values)) {
        return ChannelTarget{width, [node, set](Pose& pose, Values v) { set(pose.nodes[node], v); }, NodeId(node)};
    };
    if (path == "translation")
        return target(3, [](NodeState& n, Values v) { n.transform.translation = {v[0], v[1], v[2]}; });
    if (path == "rotation")
        return target(4, [](NodeState& n, Values v) { n.transform.rotation = {v[3], v[0], v[1], v[2]}; });
    if (path == "scale") return target(3, [](NodeState& n, Values v) { n.transform.scale = {v[0], v[1], v[2]}; });
    if (path == "weights") return target(0, [](NodeState& n, Values v) { n.weights.assign_range(v); });
    if (path == "extensions/KHR_node_visibility/visible")
        return target(1, [](NodeState& n, Values v) { n.visible = v[0] != 0; });
    if (const double index = path.starts_with("weights/") ? parse_number(path.substr(8)).value_or(-1) : -1;
        index >= 0 && index < 65536) {
        const auto set = [node, place = static_cast<size_t>(index)](Pose& pose, Values v) {
            std::vector<float>& weights = pose.nodes[node].weights;
            weights.resize(std::max(weights.size(), place + 1));
            weights[place] = v[0];
        };
        return ChannelTarget{1, set, NodeId(node)};
    }
    return std::nullopt;
}

Channel channel_for(std::string pointer, const ChannelTarget& target) {
    const bool rotation = target.node && pointer.ends_with("/rotation");
    return {.target = std::move(pointer),
            .apply = target.apply,
            .node = target.node,
            .material = target.material,
            .rotation = rotation};
}

}  // namespace candela
