#pragma once

#include "io/load_options.h"
#include "scene/model.h"

namespace candela {

// Hides and shows meshes and lights, whatever the file and its animations say. A rule that matches nothing is a
// warning.
void apply_node_rules(std::span<const NodeRule> rules, Model& model);

}  // namespace candela
