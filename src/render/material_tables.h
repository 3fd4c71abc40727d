#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "scene/geometry.h"
#include "scene/material.h"
#include "shading/albedo_tables.h"
#include "shading/scalar.h"

namespace candela {

// Materials as the records that shading reads.
struct MaterialTables {
    MaterialTables() = default;

    // `scale` is the render units in a metre.
    MaterialTables(std::span<const Material> sources, double scale);

    // Calls place(address, values) for each of the tables that shading reads, other than the texels. A table of albedo
    // that no material needs is empty.
    template <class Place>
    void for_each_table(shading::Tables& tables, const Place& place) const {
        using namespace shading;
        const auto needed = [](bool wanted, auto table) { return wanted ? table() : decltype(table()){}; };
        place(tables.materials, std::span(materials));
        place(tables.finishes, std::span(finishes));
        place(tables.textures, std::span(textures));
        place(tables.ggx_albedo, ggx_albedo_table());
        place(tables.glass_albedo, needed(any_has(material_volume), glass_albedo_table));
        place(tables.stretched_albedo, needed(has_grain_, stretched_albedo_table));
        place(tables.sheen_albedo, needed(has_sheen_, sheen_albedo_table));
    }

    // Points `tables` at this object's memory.
    void bind(shading::Tables& tables) const;

    // The share of the light that a mesh stops everywhere, or empty where that varies across it.
    [[nodiscard]] std::optional<float> even_coverage(MaterialId material, const Geometry& geometry) const;

    [[nodiscard]] const shading::MaterialRecord& operator[](MaterialId id) const { return materials[id.index()]; }
    [[nodiscard]] bool any_has(uint32_t flags) const { return shading::has(all_flags_, flags); }

    std::vector<shading::MaterialRecord> materials;
    std::vector<shading::FinishRecord> finishes;
    std::vector<shading::TextureRecord> textures;
    std::vector<std::shared_ptr<const MipChain>> images;
    std::vector<const uint32_t*> texels;

private:
    uint32_t all_flags_ = 0;
    bool has_grain_ = false;
    bool has_sheen_ = false;
};

}  // namespace candela
