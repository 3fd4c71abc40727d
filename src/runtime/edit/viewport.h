#pragma once

#include <optional>

#include "core/image.h"
#include "scene/scene.h"
#include "scene/snapshot.h"

namespace candela {

struct WorldRay {
    [[nodiscard]] dvec3 at(double distance) const { return origin + direction * distance; }
    // Nothing where it runs along the plane or away from it.
    [[nodiscard]] std::optional<dvec3> meet(const dvec3& point, const dvec3& normal) const;

    dvec3 origin;
    dvec3 direction;  // A unit vector.
};

using Segment = std::array<dvec3, 2>;

// A camera in a widget, whose points run right and down from its top left corner.
class Viewport {
public:
    Viewport() = default;
    Viewport(const PlacedCamera& camera, dvec2 size);

    [[nodiscard]] const PlacedCamera& camera() const { return camera_; }
    [[nodiscard]] dvec2 size() const { return size_; }
    [[nodiscard]] double depth_of(const dvec3& place) const { return -transform_point(view_from_world_, place).z; }

    // Nothing where it is behind the camera.
    [[nodiscard]] std::optional<dvec2> project(const dvec3& place) const;
    // The part that is in view, if any.
    [[nodiscard]] std::optional<Segment> clip(const Segment& segment) const;
    [[nodiscard]] WorldRay ray(dvec2 point) const;
    [[nodiscard]] WorldRay ray_to(const dvec3& place) const;

    // The metres that a point of the widget spans there.
    [[nodiscard]] double span_at(const dvec3& place) const;
    // In a Navigator's form.
    [[nodiscard]] dvec2 place_of(dvec2 point) const { return (point - size_ / 2.0) * dvec2(2, -2) / size_.y; }

    bool operator==(const Viewport&) const = default;

private:
    [[nodiscard]] double half_height_at(double depth) const;

    PlacedCamera camera_;
    dvec2 size_{1};
    dmat4 view_from_world_{1};
};

// What an editor draws over its picture, in a widget's points.
struct Drawing {
    struct Lines {
        Rgba8 colour;
        double width = 1;
        std::vector<dvec2> ends;  // Two for each.
    };
    struct Patch {
        Rgba8 colour;
        std::vector<dvec2> corners;
    };
    struct Icon {
        Entity entity;
        dvec2 point;
    };

    // To the last of `lines`.
    void add(const Viewport& viewport, const Segment& segment);
    void add_circle(const Viewport& viewport, const dvec3& centre, const dvec3& x, const dvec3& y);
    void add_box(const Viewport& viewport, const dmat4& world_from_box, const WorldBounds& box);

    std::vector<Lines> lines;
    std::vector<Patch> patches;
    std::vector<Icon> icons;
};

constexpr Rgba8 selection_colour{255, 166, 51, 255};
constexpr std::array<Rgba8, 3> axis_colours{{{240, 80, 92, 255}, {134, 204, 58, 255}, {66, 146, 245, 255}}};

}  // namespace candela
