#pragma once

#include <memory>
#include <unordered_map>

#include "gpu/records.h"
#include "gpu/vulkan/staging.h"
#include "scene/snapshot.h"

namespace candela::gpu {

struct GpuMesh {
    std::shared_ptr<const Geometry> source;
    std::shared_ptr<const Buffer> buffer;  // Shared with the meshes that were uploaded with it.
    dvec3 origin{0};                       // Of its vertices, in the source's space.
    InstanceRecord record{};               // With what is the same for all its instances.
};

// The meshes in the GPU's memory.
class GpuMeshes {
public:
    // Uploads those that are new, and drops those that are no longer there.
    void update(const Device& device, Staging& staging, std::span<const PlacedGeometry> geometries);

    [[nodiscard]] const GpuMesh& operator[](const PlacedGeometry& placed) const {
        return meshes_.at(placed.geometry.get());
    }

private:
    std::unordered_map<const Geometry*, GpuMesh> meshes_;
};

}  // namespace candela::gpu
