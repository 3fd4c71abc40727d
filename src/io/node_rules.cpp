#include "io/node_rules.h"

#include <fnmatch.h>

namespace candela {

bool NodeRule::matches(const std::string& name) const {
    return name == pattern || fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
}
namespace {

// For each node, the number from 1 of the last rule that holds for it, or 0.
std::vector<size_t> deciding_rules(std::span<const NodeRule> rules, Model& model) {
    std::vector<size_t> deciding(model.nodes.size());
    std::vector<bool> matched(rules.size());
    for (const NodeId id : model.order) {
        const Node& node = model.nodes[id];
        size_t& last = deciding[id.index()] = node.parent ? deciding[node.parent.index()] : 0;
        for (size_t i = 0; i < rules.size(); ++i) {
            if (!rules[i].matches(node.name)) continue;
            last = std::max(last, i + 1);
            matched[i] = true;
        }
    }
    for (size_t i = 0; i < rules.size(); ++i) {
        if (!matched[i]) model.warnings.push_back(formatted("no node's name matches '{}'", rules[i].pattern));
    }
    return deciding;
}

}  // namespace

void apply_node_rules(std::span<const NodeRule> rules, Model& model) {
    if (rules.empty()) return;
    const std::vector<size_t> deciding = deciding_rules(rules, model);

    // A node that is to show needs all above it to be visible.
    std::vector<bool> opened(model.nodes.size());
    for (const NodeId id : model.order | std::views::reverse) {
        if (deciding[id.index()] > 0 && rules[deciding[id.index()] - 1].shows) opened[id.index()] = true;
        if (const NodeId parent = model.nodes[id].parent; parent && opened[id.index()]) opened[parent.index()] = true;
    }
    std::vector<bool> in_file(model.nodes.size());
    for (const NodeId id : model.order) {
        const size_t i = id.index();
        Node& node = model.nodes[id];
        bool& visible = model.rest.nodes[i].visible;
        in_file[i] = visible && (!node.parent || in_file[node.parent.index()]);
        visible = opened[i] || (node.parent && opened[node.parent.index()] ? in_file[i] : visible);
        if (deciding[i] > 0 ? rules[deciding[i] - 1].shows : in_file[i] || !opened[i]) continue;
        node.mesh = {};
        node.light = {};
    }
    for (Animation& animation : model.animations) {
        std::erase_if(animation.channels, [&](const Channel& channel) {
            return channel.node && opened[channel.node.index()] && channel.target.ends_with("/visible");
        });
    }
}

}  // namespace candela
