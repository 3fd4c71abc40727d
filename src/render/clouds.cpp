#include "render/clouds.h"

#include "core/parallel.h"
#include "core/profile.h"

namespace candela {

using namespace shading;

CloudRecord cloud_record(const Clouds& clouds, const dvec3& eye, double time, uint32_t steps) {
    if (!clouds.any() || steps == 0) return {};
    const dvec3 drift = dvec3(clouds.wind.x, 0, clouds.wind.y) * time;
    return {.eye = glm::clamp((eye - drift) / 1000.0, -1e5, 1e5),
            .coverage = clouds.coverage,
            .density = clouds.density,
            .base = clouds.height / 1000,
            .thickness = clouds.thickness / 1000,
            .cirrus = clouds.cirrus,
            .steps = steps};
}

CloudRecord in_strides(CloudRecord clouds) {
    constexpr float stride = 0.02f;
    clouds.eye = glm::round(clouds.eye / stride) * stride;
    return clouds;
}

Image<vec4> paint_clouds(const CloudRecord& clouds, const SunRecord& sun, const vec3& sky_light, const View& view,
                         uvec2 size) {
    const Zone zone("clouds");
    Image<vec4> cover(size);
    parallel_for(size.y, [&](size_t y) {
        for (size_t x = 0; x < size.x; ++x) {
            const vec3 direction = camera_ray(view, vec2(x, y) + 0.5f, size).direction;
            cover[x, y] = look_at_clouds(clouds, sun, direction, sky_light, cloud_offset(vec2(x, y)));
        }
    });
    return cover;
}

}  // namespace candela
