#include "engine/camera.h"

#include <algorithm>
#include <numeric>

#include "core/parallel.h"
#include "core/text.h"
#include "render/deform.h"

namespace candela {
namespace {

constexpr float default_fov = 40;
constexpr float default_azimuth = 35;
constexpr float default_elevation = 20;
constexpr double framed_share = 0.86;  // Of the picture's width or height.

// Past this many triangles in all, framing goes by each mesh's box.
constexpr size_t max_framed_triangles = size_t{1} << 24;

// Straight up or down, the top of the picture is toward -Z or +Z, as if the camera had tipped over from the front.
dmat3 axes_from_back(const dvec3& back) {
    dvec3 right = unit_or_zero(glm::cross(dvec3(0, 1, 0), back));
    if (right == dvec3(0)) right = {1, 0, 0};
    return {right, glm::cross(back, right), back};
}

dmat4 rigid(const dmat3& axes, const dvec3& position) {
    dmat4 matrix(axes);
    matrix[3] = dvec4(position, 1);
    return matrix;
}

// How far the scene reaches toward each side of a view from `centre`: the right, top, left and bottom.
dvec4 reach_of(const Shapes& shapes, const dmat4& view_from_world, const dvec2& slopes) {
    const dvec4 nowhere(std::numeric_limits<double>::lowest());
    std::vector<dvec4> reaches(shapes.geometries.size(), nowhere);
    parallel_for(reaches.size(), [&](size_t index) {
        const Geometry& geometry = *shapes.geometries[index].geometry;
        const dmat4 view_from_object = view_from_world * shapes.geometries[index].world_from_object;
        dvec4 reach = nowhere;
        const auto add = [&](const vec3& position) {
            const dvec3 point = transform_point(view_from_object, position);
            reach = glm::max(reach, dvec4(dvec2(point) + slopes * point.z, -dvec2(point) + slopes * point.z));
        };
        if (shapes.triangles > max_framed_triangles) {
            for (int i = 0; i < 8; ++i) add(geometry.bounds.corner(i));
        } else {
            for (const uvec3& triangle : geometry.triangles) {
                for (int i = 0; i < 3; ++i) add(geometry.vertices[triangle[i]].position);
            }
        }
        reaches[index] = reach;
    });
    return std::ranges::fold_left(reaches, nowhere, [](const dvec4& a, const dvec4& b) { return glm::max(a, b); });
}

// The nearest place from which everything is in view. Without a target, it also centres the outline.
dmat4 frame(const Shapes& shapes, const Settings& settings, double vertical_fov) {
    const CameraSettings& wanted = settings.camera;
    const dvec2 angles = glm::radians(framing_angles(wanted));
    const dmat3 axes =
        glm::mat3_cast(glm::angleAxis(angles.x, dvec3(0, 1, 0)) * glm::angleAxis(-angles.y, dvec3(1, 0, 0)));
    const dvec3 centre = wanted.target.value_or(shapes.bounds.centre());
    if (shapes.bounds.radius() == 0) return rigid(axes, centre + axes[2]);

    const dvec2 slopes =
        dvec2(settings.resolution) * (framed_share * std::tan(vertical_fov / 2) / settings.resolution.y);
    const dvec4 reach = reach_of(shapes, glm::inverse(rigid(axes, centre)), slopes);
    const dvec2 ahead(reach.x, reach.y);
    const dvec2 behind(reach.z, reach.w);
    const dvec2 shift = wanted.target ? dvec2(0) : (ahead - behind) / 2.0;
    const dvec2 distances = glm::max(ahead - shift, behind + shift) / slopes;
    return rigid(axes,
                 centre + axes * dvec3(shift, std::max(distances.x, distances.y) + 1e-3 * shapes.bounds.radius()));
}

const PlacedCamera& find_camera(const std::vector<PlacedCamera>& cameras, const std::string& name) {
    const std::vector<std::string> names(std::from_range, cameras | std::views::transform(name_of));
    const auto node = std::ranges::find(cameras, name, &PlacedCamera::node_name);
    return node != cameras.end() && !std::ranges::contains(names, name) ? *node
                                                                        : cameras[find_named(name, names, "camera")];
}

}  // namespace

vec2 framing_angles(const CameraSettings& wanted) {
    return {wanted.azimuth.value_or(default_azimuth), wanted.elevation.value_or(default_elevation)};
}

std::vector<PlacedCamera> orbit_cameras(const Shapes& shapes, const Settings& settings, std::span<const vec2> angles) {
    const Camera lens{.vertical_fov = glm::radians(settings.camera.fov.value_or(default_fov))};
    Settings each = settings;
    const dvec3 target = each.camera.target.emplace(settings.camera.target.value_or(shapes.bounds.centre()));
    std::vector<PlacedCamera> cameras;
    double distance = 0;
    // Framing reads every vertex, so among many cameras only some have a say. The margin covers those between.
    const size_t step = divide_up<size_t>(angles.size(), 64) | 1;
    const Shapes nothing;
    for (size_t i = 0; i < angles.size(); ++i) {
        each.camera.azimuth = angles[i].x;
        each.camera.elevation = angles[i].y;
        cameras.push_back(
            {.camera = lens, .world_from_view = frame(i % step == 0 ? shapes : nothing, each, lens.vertical_fov)});
        if (i % step == 0)
            distance = std::max(distance, glm::distance(dvec3(cameras.back().world_from_view[3]), target));
    }
    for (PlacedCamera& placed : cameras)
        placed.world_from_view[3] = dvec4(target, 1) + distance * placed.world_from_view[2];
    return cameras;
}

double lowest_point(const Shapes& shapes) {
    return shapes.geometries.empty() ? 0 : -reach_of(shapes, dmat4(1), dvec2(0)).w;
}

const std::string& name_of(const PlacedCamera& camera) {
    return camera.camera.name.empty() ? camera.node_name : camera.camera.name;
}

bool uses_scene_camera(const Snapshot& snapshot, const Settings& settings) {
    const CameraSettings& wanted = settings.camera;
    return !wanted.name.empty() ||
           (!snapshot.cameras.empty() && !wanted.azimuth && !wanted.elevation && !wanted.position);
}

PlacedCamera choose_camera(const Snapshot& snapshot, const Settings& settings) {
    const CameraSettings& wanted = settings.camera;
    const bool orbits = wanted.azimuth || wanted.elevation;
    if (orbits && (wanted.position || !wanted.name.empty())) {
        fail_usage("azimuth and elevation place the camera, so they can't go with a camera or a camera position");
    }

    PlacedCamera placed{.camera = {.vertical_fov = glm::radians(default_fov)}};
    const bool from_scene = uses_scene_camera(snapshot, settings);
    if (from_scene) placed = wanted.name.empty() ? snapshot.cameras[0] : find_camera(snapshot.cameras, wanted.name);
    if (wanted.fov) {
        placed.camera.orthographic = false;
        placed.camera.vertical_fov = glm::radians(*wanted.fov);
    }

    if (wanted.position || (from_scene && wanted.target)) {
        const dvec3 position = wanted.position.value_or(placed.world_from_view[3]);
        const dvec3 back =
            unit_or_zero(position - (wanted.target ? *wanted.target : flatten(snapshot)->bounds.centre()));
        if (back == dvec3(0) && wanted.target)
            fail_usage("the camera position and the camera target are the same point");
        placed.world_from_view = rigid(back == dvec3(0) ? dmat3(1) : axes_from_back(back), position);
    } else if (!from_scene) {
        placed.world_from_view = frame(*flatten(snapshot), settings, placed.camera.vertical_fov);
    }
    return placed;
}

}  // namespace candela
