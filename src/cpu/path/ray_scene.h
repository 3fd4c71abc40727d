#pragma once

#include <memory>
#include <span>
#include <vector>

#include <embree4/rtcore.h>

#include "core/huge_array.h"
#include "cpu/part.h"
#include "render/light_tree.h"
#include "render/render_scene.h"

namespace candela {

// A scene's geometry in Embree. Meshes are copied into render space and share one BVH, unless instancing
// would make that far larger than the file.
class RayScene {
public:
    // `paths` is about how many will be traced, which decides how much a better BVH is worth.
    RayScene(const RenderScene& scene, double paths);

    void use_lights(const LightTree& lights);

    [[nodiscard]] RTCScene handle() const { return scene_.get(); }
    [[nodiscard]] const Part* parts() const { return parts_.data(); }
    [[nodiscard]] const Placement* placements() const { return placements_.data(); }

private:
    template <auto release>
    struct Releaser {
        void operator()(auto* handle) const { release(handle); }
    };
    using SceneHandle = std::unique_ptr<RTCSceneTy, Releaser<rtcReleaseScene>>;

    struct Copy;

    [[nodiscard]] SceneHandle new_scene(RTCBuildQuality quality) const;
    void attach_triangles(RTCScene scene, const Part& part, const Geometry& geometry, size_t id,
                          RTCBuildQuality quality) const;
    void attach_instance(RTCScene prototype, const Placement& placement, size_t id) const;
    void make_copies(std::span<Copy> copies);
    void check() const;

    std::unique_ptr<RTCDeviceTy, Releaser<rtcReleaseDevice>> device_;
    HugeArray<Vertex> vertices_;
    HugeArray<VertexExtra> extras_;
    std::vector<std::shared_ptr<const Geometry>> sources_;
    std::vector<Part> parts_;
    std::vector<Placement> placements_;
    SceneHandle scene_;
};

}  // namespace candela
