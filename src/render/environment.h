#pragma once

#include <optional>
#include <vector>

#include "render/clouds.h"

namespace candela {

// An equirectangular map of radiance, with the tables that shading/environment.h aims rays by.
struct Environment {
    explicit Environment(Image<vec4> map, Image<vec4> as_seen = {});

    // Points `tables` at this object's memory.
    void bind(shading::Tables& tables) const;

    [[nodiscard]] const Image<vec4>& backdrop() const { return seen.empty() ? radiance : seen; }

    Image<vec4> radiance;
    Image<vec4> seen;  // By the camera, where that differs.
    uvec2 cells{0};
    std::vector<float> rows;
    std::vector<float> columns;
};

// `azimuth` is the camera's, in radians from +Z toward +X.
Image<vec4> studio_map(float azimuth);

Image<vec4> sky_map(const shading::SunRecord& sun, float strength, const shading::CloudRecord& clouds = {});

// A sun in a photographed sky: all the light above a ceiling on luminance.
struct PaintedSun {
    shading::SunRecord sun;
    float ceiling;
};

// Empty unless much of the map's light comes from one small spot.
std::optional<PaintedSun> find_sun(const Image<vec4>& map);

}  // namespace candela
