#pragma once

#include "scene/model.h"

namespace candela {

// What a channel changes.
struct ChannelTarget {
    size_t width;  // 0 for any.
    std::function<void(Pose&, std::span<const float>)> apply;
    NodeId node;
    MaterialId material;
};

// By glTF's name for it, such as "rotation". Empty if a node has no such thing.
std::optional<ChannelTarget> node_target(size_t node, std::string_view path);

// A channel with no keys yet. `pointer` is glTF's spelling of the target.
Channel channel_for(std::string pointer, const ChannelTarget& target);

}  // namespace candela
