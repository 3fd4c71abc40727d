#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "core/fields.h"

namespace candela {

enum class Axis : uint8_t { x, y, z, minus_x, minus_y, minus_z };
constexpr std::array<std::string_view, 6> describe(Tag<Axis> /*tag*/) { return {"x", "y", "z", "-x", "-y", "-z"}; }

// It holds for the nodes whose names match, as a shell matches them, and for all under those.
struct NodeRule {
    [[nodiscard]] bool matches(const std::string& name) const;
    std::string pattern;
    bool shows = false;
};

struct LoadOptions {
    std::vector<std::filesystem::path> asset_roots;  // Further folders that the model may read from.
    std::string scene;                               // A name or a number. Empty for the file's default.
    std::optional<Axis> up;                          // In place of the one that the file states.
    std::optional<double> line_width;                // Of points and lines, in metres.
    std::optional<uint32_t> texture_memory;          // In MiB.
    std::vector<NodeRule> node_rules;                // A later one wins.
};

}  // namespace candela
