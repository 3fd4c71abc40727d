#pragma once

#include <vector>

#include "render/render_scene.h"

namespace candela {

// A scene's lamps and emissive triangles, in the tree that shading/light_tree.h walks.
// A triangle that is left out still shines, but only on rays that find it by chance.
struct LightTree {
    LightTree() = default;
    // `geometries` may be only some of the scene's, and may not be deformed yet. For fewer `paths` than lights, the
    // tree is built sooner and less well.
    LightTree(const RenderScene& scene, std::span<const PlacedGeometry> geometries, double paths = 1e30);

    void bind(shading::Tables& tables) const;

    std::vector<shading::LightNode> nodes;
    std::vector<shading::EmitterRecord> emitters;
    std::vector<uint32_t> trails;       // For each triangle of each emissive geometry, or `none` if it is left out.
    std::vector<uint32_t> first_trail;  // For each geometry, or `none` if all of it is left out.
};

}  // namespace candela
