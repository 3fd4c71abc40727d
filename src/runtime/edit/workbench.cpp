#include "runtime/edit/workbench.h"

#include "engine/camera.h"
#include "runtime/edit/guides.h"

namespace candela {
namespace {

constexpr double icon_reach = 13;

// While anything moves, an outline is coarse, a larger selection gets a box in its place, and the grid is cut coarsely
// and seldom.
constexpr size_t most_outlined_in_motion = 100'000;
constexpr double coarse_grid_points = 40;
constexpr double coarse_grid_seconds = 0.08;
constexpr double fine_grid_points = 2;

void for_each_shape(const Snapshot& snapshot, const std::function<void(const PlacedGeometry&)>& visit) {
    for (const auto& [place, placed] : std::views::enumerate(snapshot.still->geometries)) {
        if (!snapshot.is_gone(place)) visit(placed);
    }
    std::ranges::for_each(snapshot.moving->geometries, visit);
}

Snapshot shapes_of(const Snapshot& snapshot) {
    return {snapshot.still, snapshot.moving, snapshot.materials, snapshot.gone};
}

}  // namespace

Workbench::Workbench(Editor& editor, std::function<void()> wake, std::function<void()> redraw)
    : editor_(editor), redraw_(std::move(redraw)), feed_(editor, std::move(wake)) {}

PlacedCamera Workbench::camera() {
    return {.camera = controls_.navigator().lens(), .world_from_view = controls_.navigator().world_from_view()};
}

Viewport Workbench::viewport() const { return {feed_.frame().camera, size_}; }

void Workbench::update(dvec2 size, double density) {
    size_ = size;
    if (std::exchange(framed_, editor_.subject()).lock() != editor_.subject()) frame_document();
    follow_selection();
    const PlacedCamera now = camera();
    LiveView::Request request = editor_.request();
    request.settings.resolution = glm::max(glm::round(size * density), 1.0);
    request.settings.show = channel;
    // Only the rasterisers have channels to show.
    if (channel != Inspection::picture && request.settings.mode == Mode::path) request.settings.mode = Mode::raster;
    request.lens = now.camera;
    request.world_from_view = now.world_from_view;

    const bool rests =
        request == feed_.drawn() && controls_.drag() == CameraControls::Drag::none && !gizmo_.is_dragging();
    const size_t triangles = selected_.moving->triangles;
    if (!feed_.is_busy()) is_outlined_ = triangles > 0 && (rests || triangles <= most_outlined_in_motion);
    const auto outline = [this, shapes = selected_, now, density, rests, width = request.settings.resolution.x](
                             const LentPicture& picture, const Monitor& monitor) {
        outliner_.paint(picture, shapes, now,
                        std::max(1, static_cast<int>(std::lround(2 * density * picture.size.x / width))), !rests,
                        monitor);
    };
    feed_.want(request, is_outlined_ ? 2 * outlines_ + (rests ? 1 : 0) : 0,
               is_outlined_ ? outline : ViewFeed::Retouch());
    if (shows_grid) update_grid({{now, size}, shapes_of(request.snapshot), rests});
}

void Workbench::follow_selection() {
    if (std::exchange(selection_version_, editor_.version()) == editor_.version()) return;
    const Snapshot& all = editor_.snapshot();
    const auto add_selected = [&](Shapes& shapes, const Snapshot& part) {
        if (editor_.selection().empty()) return;
        for_each_shape(part, [&](const PlacedGeometry& placed) {
            if (editor_.is_under_selection(editor_.entity_of(placed.object))) shapes.add(placed);
        });
    };
    // The steps of a drag needn't look through all that is still.
    const Snapshot still{.still = all.still, .moving = selected_.still, .materials = all.materials, .gone = all.gone};
    if (std::exchange(looked_through_, still) != still || !editor_.is_dragging())
        add_selected(selected_still_ = {}, still);
    Shapes shapes = selected_still_;
    add_selected(shapes, {.moving = all.moving});
    if (shapes.geometries == selected_.moving->geometries && all.materials == selected_.materials) return;
    selected_.moving = std::make_shared<const Shapes>(std::move(shapes));
    selected_.materials = all.materials;
    ++outlines_;
}

void Workbench::update_grid(const GridWanted& wanted) {
    if (finds_grid_ || wanted == grid_wanted_ || (!wanted.is_fine && since_grid_.seconds() < coarse_grid_seconds))
        return;
    grid_wanted_ = wanted;
    finds_grid_ = true;
    since_grid_ = {};
    const auto find = [wanted, target = controls_.navigator().target(), shared = queries_](const Monitor& /*unused*/) {
        const std::scoped_lock lock(shared->mutex);
        const Stopwatch clock;
        shared->queries.show(wanted.shapes);
        std::vector<GridLine> lines = visible_grid(wanted.viewport, target, shared->queries,
                                                   wanted.is_fine ? fine_grid_points : coarse_grid_points);
        return std::pair(std::move(lines), clock.milliseconds());
    };
    editor_.tasks().start({}, find, [this](Result<std::pair<std::vector<GridLine>, double>> found) {
        finds_grid_ = false;
        if (!editor_.succeeded(found)) return;
        grid_ = std::move(found->first);
        grid_ms_ += found->second;
        redraw_();
    });
}

Drawing Workbench::drawing() {
    Drawing all;
    if (feed_.drawn().subject != editor_.subject()) return all;
    const Viewport seen = viewport();
    if (shows_grid) draw_grid(all, seen, grid_, feed_.picture().pixels);
    if (shows_guides) draw_guides(all, editor_, seen);
    if (!is_outlined_ && selected_.moving->triangles > 0) {
        all.lines.push_back({selection_colour});
        all.add_box(seen, dmat4(1), selected_.moving->bounds);
    }
    gizmo_.draw(all, seen);
    return all;
}

void Workbench::cast(dvec2 point, std::function<void(const WorldRay&, const std::optional<Queries::Hit>&)> then) {
    const WorldRay ray = viewport().ray(point);
    const Snapshot shapes = shapes_of(editor_.snapshot());
    const auto find = [ray, shapes, shared = queries_](const Monitor& /*unused*/) {
        const std::scoped_lock lock(shared->mutex);
        shared->queries.show(shapes);
        return shared->queries.cast(ray.origin, ray.direction, 1e30);
    };
    editor_.tasks().start({}, find,
                          [this, ray, number = editor_.scene_number(),
                           then = std::move(then)](const Result<std::optional<Queries::Hit>>& hit) {
                              if (editor_.succeeded(hit) && number == editor_.scene_number()) then(ray, *hit);
                          });
}

void Workbench::pick(dvec2 point, std::function<void(const Pick&)> then) {
    cast(point, [this, materials = editor_.snapshot().materials, then = std::move(then)](
                    const WorldRay& ray, const std::optional<Queries::Hit>& hit) {
        const double focus = controls_.navigator().focus();
        Pick found{.place = ray.meet(dvec3(0), dvec3(0, 1, 0)).value_or(ray.at(focus))};
        if (glm::distance(found.place, ray.origin) > 10 * focus) found.place = ray.at(focus);
        // What was hit may have gone since.
        for_each_shape(editor_.snapshot(), [&](const PlacedGeometry& placed) {
            if (hit && placed.object == hit->object)
                found = {editor_.entity_of(hit->object), ray.at(hit->distance), (*materials)[hit->material].name};
        });
        // Rays are cast in floats, and nobody wants to read their rounding.
        const double steps = std::pow(10, 3 - std::floor(std::log10(focus)));
        found.place = glm::round(found.place * steps) / steps + 0.0;
        then(found);
    });
}

void Workbench::select_at(dvec2 point, bool adds) {
    const auto take = [this, adds](const Pick& found) {
        std::vector<Entity> chosen = adds ? editor_.selection() : std::vector<Entity>();
        if (std::erase(chosen, found.entity) == 0) chosen.push_back(found.entity);
        editor_.picked_material = found.material;
        editor_.select(chosen);
    };
    const std::vector<Drawing::Icon> icons =
        shows_guides ? icons_in(editor_.scene(), viewport()) : std::vector<Drawing::Icon>();
    const auto distance = [&](const Drawing::Icon& icon) { return glm::distance(icon.point, point); };
    const auto nearest = std::ranges::min_element(icons, {}, distance);
    nearest != icons.end() && distance(*nearest) < icon_reach ? take({nearest->entity}) : pick(point, take);
}

// It takes each entity that has the middle of its box inside, and is not far larger.
void Workbench::select_within(dvec2 corner, dvec2 other, bool adds) {
    const Viewport seen = viewport();
    const dvec2 low = glm::min(corner, other);
    const dvec2 high = glm::max(corner, other);
    const auto is_inside = [&](const std::optional<dvec2>& point) {
        return point && *point == glm::clamp(*point, low, high);
    };
    std::vector<Entity> chosen = adds ? editor_.selection() : std::vector<Entity>();
    std::map<Entity, WorldBounds> boxes;
    for_each_shape(editor_.snapshot(), [&](const PlacedGeometry& placed) {
        boxes[editor_.entity_of(placed.object)].add(
            transform_bounds(placed.world_from_object, placed.geometry->bounds));
    });
    for (const auto& [entity, box] : boxes) {
        if (is_inside(seen.project(box.centre())) &&
            box.radius() < glm::distance(low, high) * seen.span_at(box.centre()))
            chosen.push_back(entity);
    }
    for (const Drawing::Icon& icon : shows_guides ? icons_in(editor_.scene(), seen) : std::vector<Drawing::Icon>()) {
        if (is_inside(icon.point)) chosen.push_back(icon.entity);
    }
    editor_.select(chosen);
}

void Workbench::begin_drag(CameraControls::Drag drag, dvec2 point) {
    controls_.begin_drag(drag, viewport().place_of(point));
    if (!controls_.take_question()) return;
    cast(point, [this, seen = viewport()](const WorldRay& ray, const std::optional<Queries::Hit>& hit) {
        controls_.answer(hit ? seen.depth_of(ray.at(hit->distance)) : 0);
        redraw_();
    });
}

// A new scene is seen from a little behind its camera. In any other, that may be outside its walls.
void Workbench::frame_document() {
    const Snapshot& all = editor_.snapshot();
    grid_.clear();
    const PlacedCamera first = choose_camera(all, {.resolution = glm::max(size_, 1.0)});
    look_through(first);
    if (!editor_.document().origin.empty()) return;
    Navigator& navigator = controls_.navigator();
    navigator.orbit({0.35, -0.12});
    navigator.zoom(-1, 0.45);
}

void Workbench::look_through(const PlacedCamera& camera) {
    const WorldBounds bounds = editor_.snapshot().bounds();
    const double ahead = Viewport(camera, size_).depth_of(bounds.centre());
    const double least = bounds.radius() > 0 ? bounds.radius() / 8 : 5;
    controls_.navigator().reset(
        {.camera = {.vertical_fov = camera.camera.vertical_fov}, .world_from_view = camera.world_from_view},
        std::max(ahead, least));
}

void Workbench::frame(const WorldBounds& bounds) {
    PlacedCamera placed = camera();
    const double radius = bounds.radius() > 0 ? bounds.radius() : 1.5;
    const double distance = 1.25 * radius / std::sin(placed.camera.vertical_fov / 2) * std::max(1.0, size_.y / size_.x);
    placed.world_from_view[3] = dvec4(bounds.centre(), 1) + distance * placed.world_from_view[2];
    controls_.navigator().reset(placed, distance);
}

void Workbench::frame_selection() {
    follow_selection();
    WorldBounds bounds = editor_.selection().empty() ? editor_.snapshot().bounds() : selected_.moving->bounds;
    const bool has_shapes = !bounds.empty();
    for (const Entity entity : editor_.selection()) {
        if (!has_shapes) bounds.add(dvec3(editor_.scene().world_from(entity)[3]));
    }
    frame(bounds);
}

void Workbench::look_from(dvec2 azimuth_and_elevation) {
    controls_.navigator().orbit(controls_.navigator().azimuth_and_elevation() - glm::radians(azimuth_and_elevation));
}

}  // namespace candela
