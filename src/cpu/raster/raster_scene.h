#pragma once

#include <unordered_map>

#include "cpu/raster/job.h"
#include "render/raster/instances.h"
#include "render/renderer.h"

namespace candela {

// A scene as the kernel reads it. The still instances come first, so a frame places again only those that move.
class RasterScene {
public:
    // Rebuilds what has changed, and gives a job that has the scene's part until the next call.
    RasterJob prepare(const RenderScene& scene, bool levels, const Monitor& monitor);

    // Around each instance: a centre and a radius.
    [[nodiscard]] std::span<const vec4> spheres() const { return spheres_; }

private:
    struct Mesh {
        std::shared_ptr<const Geometry> source;
        RasterMesh ready;
        bool has_levels = false;
    };
    using Meshes = std::unordered_map<const Geometry*, Mesh>;

    // It takes what it can from `spare`, and leaves there what it has no more use for.
    static void update_meshes(Meshes& meshes, Meshes& spare, std::span<const PlacedGeometry> geometries,
                              const std::function<bool(const Geometry*)>& wants_levels, const Monitor& monitor);
    void place(const Meshes& meshes, std::span<const PlacedGeometry> geometries, const RenderScene& scene,
               size_t first);

    RenderScene::Revisions seen_;
    bool has_levels_ = false;
    Meshes still_;
    Meshes moving_;
    InstanceTally still_tally_;
    InstanceTally tally_;
    std::vector<shading::InstanceRecord> instances_;
    std::vector<vec4> spheres_;
    std::vector<Part> parts_;
    std::vector<Placement> placements_;  // Each instance's follows one that is not used.
    std::vector<uint32_t> cluster_owners_;
    std::vector<shading::SunRecord> suns_;
};

}  // namespace candela
