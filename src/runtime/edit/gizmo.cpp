#include "runtime/edit/gizmo.h"

#include <glm/gtc/constants.hpp>

#include "runtime/edit/presets.h"

namespace candela {
namespace {

// Handles 0 to 2 are the axes, 3 to 5 the planes across those, and the last is the middle.
constexpr int middle_handle = 6;
constexpr double arm_points = 90;
constexpr double grip_points = 8;

double distance_to(dvec2 point, dvec2 from, dvec2 to) {
    const dvec2 span = to - from;
    return glm::distance(
        point, from + span * std::clamp(glm::dot(point - from, span) / (glm::dot(span, span) + 1e-9), 0.0, 1.0));
}

double snapped(double value, double step, bool snaps) { return snaps ? std::round(value / step) * step : value; }

// How far along an axis lies its nearest point to a ray.
double along_axis(const WorldRay& ray, const dvec3& origin, const dvec3& axis) {
    const double cosine = glm::dot(axis, ray.direction);
    return glm::dot(ray.origin - origin, axis - cosine * ray.direction) / std::max(1 - cosine * cosine, 1e-6);
}

}  // namespace

std::optional<Gizmo::Pivot> Gizmo::pivot() const {
    const std::vector<Entity> roots = editor_.selected_roots();
    if (roots.empty() || tool == Tool::select) return std::nullopt;
    const Scene& scene = editor_.scene();
    Pivot found{dvec3(0), dmat3(1)};
    for (const Entity entity : roots)
        found.place += dvec3(scene.world_from(entity)[3]) / static_cast<double>(roots.size());
    if (local || tool == Tool::scale)
        found.axes = glm::mat3_cast(glm::normalize(Transform::from_matrix(scene.world_from(roots.back())).rotation));
    return found;
}

Drawing Gizmo::shape_of(int handle, const Viewport& viewport, const Pivot& pivot) const {
    const bool lit = handle == (drag_ ? drag_->handle : lit_);
    const Rgba8 colour = lit                       ? Rgba8(255, 236, 140, 255)
                         : handle == middle_handle ? Rgba8(240, 240, 240, 220)
                                                   : axis_colours[handle % 3];
    Drawing shape{.lines = {{colour, handle < 3 ? 2.5 : 1.5}}};
    const std::optional<dvec2> centre = viewport.project(pivot.place);
    if (!centre) return shape;
    const double arm = arm_points * viewport.span_at(pivot.place);
    const dvec3 sight = viewport.ray_to(pivot.place).direction;
    const auto axis = [&](int step) { return pivot.axes[(handle + step) % 3] * arm; };
    const auto point = [&](const dvec3& offset) { return viewport.project(pivot.place + offset).value_or(*centre); };
    const double facing = std::abs(glm::dot(axis(0), sight)) / arm;

    if (handle == middle_handle) {
        const dmat4& camera = viewport.camera().world_from_view;
        const double radius = arm * (tool == Tool::rotate ? 1.18 : 0.08);
        shape.add_circle(viewport, pivot.place, camera[0] * radius, camera[1] * radius);
    } else if (tool == Tool::rotate && handle < 3) {
        const auto at = [&](int i) {
            return axis(1) * std::cos(i * glm::pi<double>() / 32) + axis(2) * std::sin(i * glm::pi<double>() / 32);
        };
        for (int i = 0; i < 64; ++i) {
            if (glm::dot(at(i), sight) < 0.25 * arm)
                shape.add(viewport, {pivot.place + at(i), pivot.place + at(i + 1)});
        }
    } else if (handle < 3 && facing < 0.985) {
        shape.add(viewport, {pivot.place + 0.18 * axis(0), pivot.place + axis(0)});
        const dvec2 tip = point(axis(0));
        const dvec2 ahead = glm::normalize(tip - *centre) * 5.5;
        const dvec2 side(-ahead.y, ahead.x);
        shape.patches.emplace_back(
            colour, tool == Tool::move
                        ? std::vector{tip - ahead + side, tip + 2.0 * ahead, tip - ahead - side}
                        : std::vector{tip - ahead + side, tip + ahead + side, tip + ahead - side, tip - ahead - side});
    } else if (handle >= 3 && tool == Tool::move && facing > 0.2) {
        Drawing::Patch& patch = shape.patches.emplace_back(Rgba8(colour.r, colour.g, colour.b, lit ? 220 : 130));
        for (const dvec2 corner : {dvec2(0.3, 0.3), dvec2(0.5, 0.3), dvec2(0.5, 0.5), dvec2(0.3, 0.5)})
            patch.corners.push_back(point(axis(1) * corner.x + axis(2) * corner.y));
    }
    return shape;
}

void Gizmo::draw(Drawing& drawing, const Viewport& viewport) const {
    const std::optional<Pivot> now = pivot();
    for (int handle = 0; now && handle <= middle_handle; ++handle) {
        if (drag_ && handle != drag_->handle) continue;
        const Drawing shape = shape_of(handle, viewport, *now);
        drawing.lines.append_range(shape.lines);
        drawing.patches.append_range(shape.patches);
    }
}

int Gizmo::handle_at(const Viewport& viewport, dvec2 point) const {
    const std::optional<Pivot> now = pivot();
    std::pair nearest(grip_points, -1);
    for (int handle = 0; now && handle <= middle_handle; ++handle) {
        const Drawing shape = shape_of(handle, viewport, *now);
        const auto offer = [&](dvec2 from, dvec2 to) {
            nearest = std::min(nearest, {distance_to(point, from, to), handle});
        };
        const std::vector<dvec2>& ends = shape.lines[0].ends;
        for (size_t i = 0; i < ends.size(); i += 2) offer(ends[i], ends[i + 1]);
        for (const Drawing::Patch& patch : shape.patches) {
            for (size_t i = 0; i < patch.corners.size(); ++i)
                offer(patch.corners[i], patch.corners[(i + 2) % patch.corners.size()]);
        }
    }
    return nearest.second;
}

bool Gizmo::hover(const Viewport& viewport, dvec2 point) {
    const int handle = handle_at(viewport, point);
    return std::exchange(lit_, handle) != handle;
}

bool Gizmo::begin(const Viewport& viewport, dvec2 point) {
    const int handle = handle_at(viewport, point);
    const std::optional<Pivot> now = pivot();
    if (handle < 0 || !now) return false;
    Drag& drag = drag_.emplace(viewport, *now, handle, point);
    const Scene& scene = editor_.scene();
    for (const Entity entity : editor_.selected_roots())
        drag.held.emplace_back(entity, *scene.find<Transform>(entity), scene.world_from(scene.parent_of(entity)));
    editor_.begin_drag();
    return true;
}

void Gizmo::drag(dvec2 point, bool snaps) {
    // The editor ends a drag when a game stops, and with it the scene whose entities are held.
    if (!drag_ || !editor_.is_dragging()) return;
    Drag& drag = *drag_;
    if (tool == Tool::move) move(drag, point, snaps);
    if (tool == Tool::rotate) rotate(drag, point, snaps);
    if (tool == Tool::scale) scale(drag, point, snaps);
}

void Gizmo::end(bool keeps) {
    if (!drag_) return;
    drag_.reset();
    editor_.end_drag(keeps);
}

void Gizmo::apply(const Drag& drag, const char* label, const dmat3& about_pivot, const dvec3& shift,
                  const std::function<void(Transform&, const Held&)>& change) {
    editor_.edit(label, [&] {
        for (const Held& held : drag.held) {
            if (!editor_.scene().contains(held.entity) || glm::determinant(held.world_from_parent) == 0) continue;
            Transform transform = held.transform;
            const dvec3 offset = transform_point(held.world_from_parent, transform.translation) - drag.pivot.place;
            transform.translation +=
                glm::inverse(dmat3(held.world_from_parent)) * (about_pivot * offset - offset + shift);
            if (change) change(transform, held);
            set_transform(editor_.history(), held.entity, transform);
        }
    });
}

// Along the world's axes, snapping puts the pivot on the grid. Along others, it goes by whole steps.
void Gizmo::move(Drag& drag, dvec2 point, bool snaps) {
    const auto& [place, axes] = drag.pivot;
    const int axis = drag.handle % 3;
    const auto grip = [&](dvec2 where) -> std::optional<dvec3> {
        const WorldRay ray = drag.viewport.ray(where);
        if (drag.handle < 3) return place + axes[axis] * along_axis(ray, place, axes[axis]);
        return ray.meet(place,
                        drag.handle == middle_handle ? dvec3(drag.viewport.camera().world_from_view[2]) : axes[axis]);
    };
    const std::optional<dvec3> from = grip(drag.start);
    const std::optional<dvec3> to = grip(point);
    if (!from || !to) return;
    dvec3 shift = glm::transpose(axes) * (*to - *from);
    for (int i = 0; i < 3; ++i) {
        const bool is_free = drag.handle == middle_handle || (i == axis) == (drag.handle < 3);
        const double start = local ? 0 : place[i];
        shift[i] = is_free ? snapped(start + shift[i], steps.metres, snaps) - start : 0;
    }
    drag.reading = formatted("{:.4g}, {:.4g}, {:.4g} m", shift.x, shift.y, shift.z);
    apply(drag, "Move", dmat3(1), axes * shift, {});
}

void Gizmo::rotate(Drag& drag, dvec2 point, bool snaps) {
    const dvec3 sight = drag.viewport.ray_to(drag.pivot.place).direction;
    const dvec3 axis = drag.handle == middle_handle ? -sight : drag.pivot.axes[drag.handle];
    const dvec2 centre = drag.viewport.project(drag.pivot.place).value_or(dvec2(0));
    const auto bearing = [&](dvec2 where) { return std::atan2(centre.y - where.y, where.x - centre.x); };
    drag.angle += std::remainder(bearing(point) - bearing(drag.start) - drag.angle, glm::two_pi<double>());
    const double angle =
        snapped(glm::dot(axis, sight) < 0 ? drag.angle : -drag.angle, glm::radians(steps.degrees), snaps);
    drag.reading = formatted("{:.1f}°", glm::degrees(angle));
    apply(drag, "Rotate", glm::mat3_cast(glm::angleAxis(angle, axis)), dvec3(0),
          [&](Transform& transform, const Held& held) {
              const dmat3 parent(held.world_from_parent);
              const dquat turn = glm::angleAxis(glm::determinant(parent) < 0 ? -angle : angle,
                                                glm::normalize(glm::inverse(parent) * axis));
              transform.rotation = glm::normalize(turn * transform.rotation);
          });
}

void Gizmo::scale(Drag& drag, dvec2 point, bool snaps) {
    const auto& [place, axes] = drag.pivot;
    const bool is_even = drag.handle == middle_handle;
    const auto reach = [&](dvec2 where) { return along_axis(drag.viewport.ray(where), place, axes[drag.handle]); };
    const dvec2 step = point - drag.start;
    const double wanted = is_even ? std::exp2((step.x - step.y) / arm_points) : reach(point) / reach(drag.start);
    const double factor = std::max(snapped(wanted, steps.factor, snaps), snaps ? steps.factor : 1e-3);
    dvec3 factors(is_even ? factor : 1);
    if (!is_even) factors[drag.handle] = factor;
    drag.reading = formatted("× {:.3g}", factor);
    const dmat3 stretch(axes[0] * factors.x, axes[1] * factors.y, axes[2] * factors.z);
    apply(drag, "Scale", stretch * glm::transpose(axes), dvec3(0),
          [&](Transform& transform, const Held& /*unused*/) { transform.scale *= factors; });
}

}  // namespace candela
