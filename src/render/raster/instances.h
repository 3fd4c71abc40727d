#pragma once

#include "render/clusters.h"
#include "render/raster/records.h"
#include "render/render_scene.h"

namespace candela {

enum class Clustering : uint8_t { none, plain, levels };

// A mesh as a rasteriser draws it. Its source must outlive it.
struct RasterMesh {
    RasterMesh() = default;
    RasterMesh(const Geometry& geometry, Clustering clustering, bool deforms);

    [[nodiscard]] std::span<const Vertex> vertices() const { return moved.empty() ? source->vertices : moved; }

    // With what is the same for all its instances, and with addresses in this object's memory.
    [[nodiscard]] shading::InstanceRecord record() const;

    const Geometry* source = nullptr;
    dvec3 origin{0};  // Of its vertices, in the source's space.
    std::vector<Vertex> moved;
    Clusters clusters;
};

glm::mat4x3 render_from_mesh(const dvec3& origin, const PlacedGeometry& placed, const RenderSpace& space);

// What a list of instances comes to.
struct InstanceTally {
    size_t end_cluster = 0;
    uint32_t frame_flags = 0;
};

// `instance` and `origin` are the mesh's. It fails where the tally's clusters pass the limit.
shading::InstanceRecord place_instance(shading::InstanceRecord instance, const dvec3& origin,
                                       const PlacedGeometry& placed, const RenderScene& scene, InstanceTally& tally);

}  // namespace candela
