#include "runtime/edit/guides.h"

namespace candela {
namespace {

constexpr size_t most_icons = 1000;
constexpr double camera_points = 70;

// A pen in an entity's own space.
struct Pen {
    void line(const dvec3& from, const dvec3& to) const {
        drawing.add(viewport, {transform_point(matrix, from), transform_point(matrix, to)});
    }
    void circle(const dvec3& centre, int normal, double radius) const {
        drawing.add_circle(viewport, transform_point(matrix, centre), matrix[(normal + 1) % 3] * radius,
                           matrix[(normal + 2) % 3] * radius);
    }
    void ball(double radius) const {
        for (int normal = 0; normal < 3; ++normal) circle(dvec3(0), normal, radius);
    }
    void box(const dvec3& half) const { drawing.add_box(viewport, matrix, {-half, half}); }
    void volume(const Volume& region) const {
        const vec3& half = region.half_size;
        region.shape == Volume::Shape::box ? box(half) : ball(std::max({half.x, half.y, half.z}));
    }
    // From an apex and a base that may be the same size.
    void frustum(dvec2 near, dvec2 far, double length) const {
        constexpr std::array<dvec2, 5> corners{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}};
        for (size_t i = 0; i < 4; ++i) {
            line({corners[i] * near, 0}, {corners[i] * far, -length});
            line({corners[i] * far, -length}, {corners[i + 1] * far, -length});
        }
    }

    Drawing& drawing;
    const Viewport& viewport;
    dmat4 matrix;
};

void draw_light(const Pen& pen, const Light& light, double length) {
    const bool has_range = std::isfinite(light.range) && light.range > 0;
    if (light.kind == Light::Kind::point) return has_range ? pen.ball(light.range) : void();
    const double reach = light.kind == Light::Kind::spot && has_range ? light.range : 2 * length;
    pen.line(dvec3(0), {0, 0, -reach});
    if (light.kind == Light::Kind::sun) return pen.circle(dvec3(0), 2, length / 3);
    for (const double angle : {light.inner_angle, light.outer_angle})
        pen.circle({0, 0, -reach * std::cos(angle)}, 2, reach * std::sin(angle));
    for (const dvec2 side : {dvec2(1, 0), dvec2(0, 1), dvec2(-1, 0), dvec2(0, -1)})
        pen.line(dvec3(0), reach * dvec3(side * double{std::sin(light.outer_angle)}, -std::cos(light.outer_angle)));
}

void draw_camera(const Pen& pen, const Camera& camera, double length) {
    const dvec2 far =
        dvec2(16.0 / 9, 1) * (camera.orthographic ? camera.half_size.y : length * std::tan(camera.vertical_fov / 2));
    pen.frustum(camera.orthographic ? far : dvec2(0), far, length);
    for (const double side : {-0.5, 0.5}) pen.line({side * far.y, 1.1 * far.y, -length}, {0, 1.6 * far.y, -length});
}

void draw_entity(Pen pen, const Scene& scene, Entity entity, bool selected) {
    if (const auto* probe = scene.find<ReflectionProbe>(entity)) pen.volume(probe->volume);
    if (const auto* post = scene.find<PostVolume>(entity)) pen.volume(post->volume);
    if (const auto* irradiance = scene.find<IrradianceVolume>(entity)) pen.box(irradiance->half_size);
    if (!selected) return;
    // The rest have no scale.
    for (int axis = 0; axis < 3; ++axis) pen.matrix[axis] = dvec4(unit_or_zero(dvec3(pen.matrix[axis])), 0);
    const double length = camera_points * std::abs(pen.viewport.span_at(pen.matrix[3]));
    if (const auto* light = scene.find<Light>(entity)) draw_light(pen, *light, length);
    if (const auto* camera = scene.find<Camera>(entity)) draw_camera(pen, *camera, length);
    if (const auto* walker = scene.find<Walker>(entity)) {
        for (const double height : {0.0f, walker->step, walker->height}) pen.circle({0, height, 0}, 1, walker->radius);
        pen.line(dvec3(0), {0, walker->height, 0});
    }
}

template <class... Components>
std::vector<Entity> visible_with(const Scene& scene) {
    std::vector<Entity> all;
    (all.append_range(scene.entities_with<Components>()), ...);
    std::erase_if(all, [&](Entity entity) { return !scene.visible(entity); });
    return all;
}

}  // namespace

std::vector<Drawing::Icon> icons_in(const Scene& scene, const Viewport& viewport) {
    std::vector<Drawing::Icon> icons;
    for (const Entity entity :
         visible_with<Camera, ReflectionProbe, IrradianceVolume, PostVolume, Walker, Light>(scene)) {
        const std::optional<dvec2> point = viewport.project(scene.world_from(entity)[3]);
        if (point && *point == glm::clamp(*point, dvec2(0), viewport.size())) icons.emplace_back(entity, *point);
        if (icons.size() == most_icons) break;
    }
    return icons;
}

void draw_guides(Drawing& drawing, Editor& editor, const Viewport& viewport) {
    const Scene& scene = editor.scene();
    drawing.icons = icons_in(scene, viewport);
    drawing.lines.push_back({{150, 200, 255, 90}});
    for (const Entity entity : visible_with<ReflectionProbe, IrradianceVolume, PostVolume>(scene)) {
        if (!editor.is_selected(entity))
            draw_entity({drawing, viewport, scene.world_from(entity)}, scene, entity, false);
    }
    drawing.lines.push_back({selection_colour});
    for (const Entity entity : editor.selection() | std::views::take(most_icons))
        draw_entity({drawing, viewport, scene.world_from(entity)}, scene, entity, true);
}

}  // namespace candela
