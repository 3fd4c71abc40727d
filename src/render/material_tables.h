#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "scene/geometry.h"
#include "scene/material.h"
#include "shading/scalar.h"

namespace candela {

// Materials as the records that shading reads.
struct MaterialTables {
    MaterialTables() = default;

    // `scale` is the render units in a metre.
    MaterialTables(std::span<const Material> sources, double scale);

    // Points `tables` at this object's memory, and at the tables of albedo that its materials need.
    void bind(shading::Tables& tables) const;

    // The share of the light that a mesh stops everywhere, or empty where that varies across it.
    [[nodiscard]] std::optional<float> even_coverage(MaterialId material, const Geometry& geometry) const;

    [[nodiscard]] const shading::MaterialRecord& operator[](MaterialId id) const { return materials[id.index()]; }
    [[nodiscard]] bool any_has(uint32_t flag) const;

    std::vector<shading::MaterialRecord> materials;
    std::vector<shading::TextureRecord> textures;
    std::vector<std::shared_ptr<const MipChain>> images;
    std::vector<const uint32_t*> texels;
};

}  // namespace candela
