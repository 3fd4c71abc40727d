#include "runtime/edit/viewport.h"

#include <glm/gtc/constants.hpp>

namespace candela {

std::optional<dvec3> WorldRay::meet(const dvec3& point, const dvec3& normal) const {
    const double slope = glm::dot(direction, normal);
    const double distance = std::abs(slope) > 1e-4 ? glm::dot(point - origin, normal) / slope : -1;
    return distance >= 0 ? std::optional(at(distance)) : std::nullopt;
}

Viewport::Viewport(const PlacedCamera& camera, dvec2 size)
    : camera_(camera), size_(glm::max(size, 1.0)), view_from_world_(glm::inverse(camera.world_from_view)) {}

double Viewport::half_height_at(double depth) const {
    const Camera& lens = camera_.camera;
    return lens.orthographic ? std::abs(lens.half_size.y) : depth * std::tan(lens.vertical_fov / 2.0);
}

std::optional<dvec2> Viewport::project(const dvec3& place) const {
    const dvec3 seen = transform_point(view_from_world_, place);
    if (!(seen.z < 0)) return std::nullopt;
    return size_ / 2.0 + dvec2(seen.x, -seen.y) * (size_.y / 2 / half_height_at(-seen.z));
}

std::optional<Segment> Viewport::clip(const Segment& segment) const {
    // How far each end is inside the four sides, and ahead.
    const auto margins = [&](const dvec3& place) {
        const dvec3 seen = transform_point(view_from_world_, place);
        const dvec2 half = half_height_at(-seen.z) * (size_ + 8.0) / size_.y;
        return std::array{half.x - seen.x, half.x + seen.x, half.y - seen.y, half.y + seen.y,
                          -seen.z - 1e-6 * glm::distance(segment[0], segment[1])};
    };
    dvec2 kept(0, 1);
    for (const auto [from, to] : std::views::zip(margins(segment[0]), margins(segment[1]))) {
        if (!(from >= 0 || to >= 0)) return std::nullopt;
        if (from < 0) kept.x = std::max(kept.x, from / (from - to));
        if (to < 0) kept.y = std::min(kept.y, from / (from - to));
    }
    if (kept.x >= kept.y) return std::nullopt;
    return Segment{glm::mix(segment[0], segment[1], kept.x), glm::mix(segment[0], segment[1], kept.y)};
}

WorldRay Viewport::ray(dvec2 point) const {
    return ray_to(transform_point(camera_.world_from_view, dvec3(place_of(point) * half_height_at(1), -1)));
}

WorldRay Viewport::ray_to(const dvec3& place) const {
    const dvec3 back = camera_.world_from_view[2];
    if (camera_.camera.orthographic) return {place + back * depth_of(place), -back};
    const dvec3 eye = camera_.world_from_view[3];
    return {eye, unit_or_zero(place - eye)};
}

double Viewport::span_at(const dvec3& place) const { return 2 * half_height_at(depth_of(place)) / size_.y; }

void Drawing::add(const Viewport& viewport, const Segment& segment) {
    const std::optional<Segment> seen = viewport.clip(segment);
    if (!seen) return;
    const std::optional<dvec2> from = viewport.project((*seen)[0]);
    const std::optional<dvec2> to = viewport.project((*seen)[1]);
    if (from && to) lines.back().ends.insert(lines.back().ends.end(), {*from, *to});
}

void Drawing::add_circle(const Viewport& viewport, const dvec3& centre, const dvec3& x, const dvec3& y) {
    constexpr int sides = 48;
    const auto at = [&](int i) {
        const double angle = glm::two_pi<double>() * i / sides;
        return centre + x * std::cos(angle) + y * std::sin(angle);
    };
    for (int i = 0; i < sides; ++i) add(viewport, {at(i), at(i + 1)});
}

void Drawing::add_box(const Viewport& viewport, const dmat4& world_from_box, const WorldBounds& box) {
    for (int corner = 0; corner < 8; ++corner) {
        for (const int axis : {1, 2, 4}) {
            if ((corner & axis) == 0)
                add(viewport, {transform_point(world_from_box, box.corner(corner)),
                               transform_point(world_from_box, box.corner(corner | axis))});
        }
    }
}

}  // namespace candela
