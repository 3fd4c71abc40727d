#pragma once

#include <array>
#include <span>

#include "render/raster/records.h"
#include "render/render_scene.h"

namespace candela {

// The least and greatest depth of a box along a view's axis.
vec2 depth_range(const shading::View& view, const Bounds& bounds);

// What a shadow map depends on. `light` is the way to a sun, or the place of a lamp.
Digest shadow_content(const RenderScene& scene, uint32_t side, float lod_error, const vec3& light);

// The views of one sun's shadow maps. Each is a little larger than the camera needs, and is kept until that leaves it.
class Cascades {
public:
    // Fills in `views` after the first, which is the camera's. It gives a bit for each map that must be drawn.
    uint32_t fit(std::span<shading::View> views, uint32_t side, float lod_error, const RenderScene& scene,
                 const vec3& to_sun);

    // Once those have been drawn whole.
    void keep() { drawn_ = wanted_; }

private:
    Digest wanted_;
    Digest drawn_;
    std::array<shading::View, shading::most_cascades> views_{};
};

}  // namespace candela
