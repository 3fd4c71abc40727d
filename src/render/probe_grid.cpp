#include "render/probe_grid.h"

#include <algorithm>

#include "render/render_scene.h"

namespace candela {
namespace {

// A scene of few triangles has little to resolve, and should be ready at once.
constexpr size_t probes_without_detail = 2048;

// The box that holds nearly all the triangles, and so leaves out a wide, plain ground.
Bounds detail_of(const RenderScene& scene, size_t triangles) {
    const size_t step = divide_up(triangles, size_t{4096});
    std::array<std::vector<float>, 3> places;
    size_t next = 0;
    for (const PlacedGeometry& placed : scene.geometries()) {
        const Geometry& geometry = *placed.geometry;
        for (; next < geometry.triangles.size(); next += step) {
            const vec3 corner = geometry.vertices[geometry.triangles[next].x].position;
            const vec3 point = scene.space().point(transform_point(placed.world_from_object, corner));
            for (int axis = 0; axis < 3; ++axis) places[axis].push_back(point[axis]);
        }
        next -= geometry.triangles.size();
    }
    Bounds detail;
    for (int axis = 0; axis < 3; ++axis) {
        std::ranges::sort(places[axis]);
        const size_t strays = places[axis].size() / 50;
        detail.low[axis] = places[axis][strays];
        detail.high[axis] = places[axis][places[axis].size() - 1 - strays];
    }
    return detail;
}

Bounds asked_box(const RenderScene& scene) {
    Bounds box;
    for (const auto& [volume, id, world_from_volume] : scene.snapshot().irradiance_volumes) {
        const WorldBounds own = transform_bounds(world_from_volume, Bounds{-volume.half_size, volume.half_size});
        box.add({scene.space().point(own.low), scene.space().point(own.high)});
    }
    return std::isfinite(box.radius()) ? box : Bounds();
}

}  // namespace

ProbeGrid place_probes(const RenderScene& scene, const vec3& camera, uint32_t most) {
    const size_t triangles = most == 0 ? 0 : scene.shapes().triangles;
    if (triangles == 0) return {};

    Bounds box = asked_box(scene);
    const bool asked = !box.empty();
    if (!asked) {
        const Bounds& whole = scene.bounds();
        box = detail_of(scene, triangles);
        box.add(glm::clamp(camera, whole.low, whole.high));
        const float margin = std::max(shading::largest(box.size()) / 2, whole.radius() / 100);
        box = {glm::max(box.low - margin, whole.low), glm::min(box.high + margin, whole.high)};
    }
    if (box.radius() == 0) return {};

    // The outermost probes stand clear of the box, so that its own faces have some in front.
    const auto budget = static_cast<double>(asked ? most : std::min<size_t>(most, probes_without_detail + triangles));
    const dvec3 size = box.size();
    double spacing = shading::largest(size) / (4 * std::cbrt(budget));
    const auto counts = [&] { return glm::ceil(size / spacing + 0.5) + 1.0; };
    while (counts().x * counts().y * counts().z > std::max(budget, 8.0)) spacing *= 1.01;

    const RenderSpace& space = scene.space();
    return {.origin = space.origin + (dvec3(box.centre()) - (counts() - 1.0) * (spacing / 2)) / space.scale,
            .spacing = spacing / space.scale,
            .counts = counts()};
}

}  // namespace candela
