#pragma once

#include <map>
#include <memory>

#include "gpu/records.h"
#include "gpu/vulkan/staging.h"
#include "render/renderer.h"

namespace candela::gpu {

// The forms of a mesh's triangles that a renderer needs, as bits.
constexpr uint32_t form_clusters = 1;
constexpr uint32_t form_levels = 2;  // Of detail, which a mesh that deforms goes without.
constexpr uint32_t form_source = 4;

struct GpuMesh {
    std::shared_ptr<const Geometry> source;
    std::shared_ptr<const Buffer> buffer;  // Shared with the meshes that were uploaded with it.
    bool deforms = false;
    uint32_t forms = 0;
    dvec3 origin{0};          // Of its vertices, in the source's space.
    InstanceRecord record{};  // With what is the same for all its instances.
    std::vector<MorphRecord> morph_targets;
    const InfluenceRecord* influences = nullptr;
};

// Meshes in the GPU's memory.
class GpuMeshes {
public:
    // Uploads those that are new or lack one of `forms`, and drops those that are no longer there.
    void update(const Device& device, Staging& staging, std::span<const PlacedGeometry> geometries, uint32_t forms,
                const Monitor& monitor);

    [[nodiscard]] const GpuMesh& operator[](const PlacedGeometry& placed) const { return meshes_.at(key_of(placed)); }

private:
    using Key = std::pair<const Geometry*, bool>;
    static Key key_of(const PlacedGeometry& placed) { return {placed.geometry.get(), placed.deformation != nullptr}; }

    std::map<Key, GpuMesh> meshes_;
};

}  // namespace candela::gpu
