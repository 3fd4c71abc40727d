#include "render/raster/cascades.h"

#include <algorithm>
#include <utility>

namespace candela {
namespace {

using namespace shading;

// The last cascade reaches at most this many times as far as the first.
constexpr float most_growth = 64;

// How many times as wide as its part of the view a cascade is: at least for the filter, when drawn, and at most.
constexpr float least_spare = 1.02f;
constexpr float fresh_spare = 1.1f;
constexpr float most_spare = 1.5f;

// The smallest sphere around the part of a view between two depths, as a centre and a radius.
vec4 sphere_around(const View& view, float near, float far) {
    const float slope = glm::dot(view.half_size, view.half_size);
    const bool parallel = view.orthographic != 0;
    const float middle = parallel ? (near + far) / 2 : std::min(far, (near + far) * (1 + slope) / 2);
    return {view.position + view.forward * middle,
            std::sqrt(square(far - middle) + slope * (parallel ? 1 : far * far))};
}

bool still_serves(const View& cascade, const vec4& sphere) {
    const vec3 offset = vec3(sphere) - cascade.position;
    const float aside = std::max(std::abs(glm::dot(offset, cascade.right)), std::abs(glm::dot(offset, cascade.up)));
    return aside + least_spare * sphere.w <= cascade.half_size.x && cascade.half_size.x <= most_spare * sphere.w;
}

// Sizes come in steps and places in whole texels of the world, so that shadows hold still while the camera moves.
View cascade_around(const vec4& sphere, const vec3& to_sun, const RenderScene& scene, uint32_t side) {
    const Basis axes = basis_around(to_sun);
    const float radius = std::exp2(std::ceil(4 * std::log2(fresh_spare * sphere.w + 1e-9f)) / 4);
    const float texel = 2 * radius / static_cast<float>(side);
    const dvec3 origin = scene.space().origin * scene.space().scale;
    const vec2 phase = glm::mod(dvec2(glm::dot(origin, dvec3(axes.x)), glm::dot(origin, dvec3(axes.y))), double{texel});
    const vec2 place = glm::round((vec2(to_basis(axes, sphere)) + phase) / texel) * texel - phase;
    View view{from_basis(axes, vec3(place, 0)), axes.x, axes.y, -to_sun, vec2(radius), 0, 0, 1};
    const vec2 depths = depth_range(view, scene.bounds());
    view.near = depths.x;
    view.far = depths.y;
    return view;
}

}  // namespace

vec2 depth_range(const View& view, const Bounds& bounds) {
    const float middle = glm::dot(bounds.centre() - view.position, view.forward);
    const float reach =
        glm::dot(bounds.size(), glm::abs(view.forward)) / 2 + 1e-3f * (bounds.radius() + std::abs(middle));
    return {middle - reach, middle + reach};
}

Digest shadow_content(const RenderScene& scene, uint32_t side, float lod_error, const vec3& light) {
    return Digest().add(scene.revisions().geometry, scene.revisions().materials, side, lod_error, light);
}

uint32_t Cascades::fit(std::span<View> views, uint32_t side, float lod_error, const RenderScene& scene,
                       const vec3& to_sun) {
    const auto count = static_cast<uint32_t>(views.size() - 1);
    wanted_ = shadow_content(scene, side, lod_error, to_sun).add(count);

    const View& camera = views[0];
    const Bounds& bounds = scene.bounds();
    const float far = camera.far;
    const float nearest = std::clamp(depth_range(camera, bounds).x, 0.0f, far);
    const float first = std::max(nearest + (far - nearest) / most_growth, far * std::pow(nearest / far, 0.75f));
    float near = nearest;
    uint32_t stale = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const float end = far * std::pow(first / far, static_cast<float>(count - 1 - i) / (most_cascades - 1));
        vec4 sphere = sphere_around(camera, std::exchange(near, end), end);
        if (sphere.w > bounds.radius()) sphere = vec4(bounds.centre(), bounds.radius());
        if (wanted_ != drawn_ || !still_serves(views_[i], sphere)) {
            views_[i] = cascade_around(sphere, to_sun, scene, side);
            stale |= 1u << i;
        }
        views[1 + i] = views_[i];
    }
    if (stale != 0) drawn_ = {};
    return stale;
}

}  // namespace candela
