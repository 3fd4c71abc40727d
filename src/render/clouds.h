#pragma once

#include "core/image.h"
#include "scene/weather.h"
#include "shading/scalar.h"

namespace candela {

namespace shading {
using glm::fract, std::log;
#include "render/cloud_text.h"
}  // namespace shading

// As seen from `eye`, in metres, after the wind has blown for `time` seconds.
shading::CloudRecord cloud_record(const Clouds& clouds, const dvec3& eye, double time, uint32_t steps);

// The same for a run of frames, in which the light from clouds is found again only once they have drifted some way.
shading::CloudRecord in_strides(shading::CloudRecord clouds);

// What look_at_clouds() gives over a view, at `size`.
Image<vec4> paint_clouds(const shading::CloudRecord& clouds, const shading::SunRecord& sun, const vec3& sky_light,
                         const shading::View& view, uvec2 size);

}  // namespace candela
