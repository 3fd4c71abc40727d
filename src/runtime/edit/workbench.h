#pragma once

#include "core/stopwatch.h"
#include "runtime/camera_controls.h"
#include "runtime/edit/gizmo.h"
#include "runtime/edit/grid.h"
#include "runtime/edit/outline.h"
#include "runtime/edit/view_feed.h"

namespace candela {

// All of an editor's view of its scene but the widget: its camera, picking, the gizmo, and what is drawn over it.
class Workbench {
public:
    struct Pick {
        Entity entity = entt::null;
        dvec3 place{0};  // On the entity, or else on the ground.
        std::string material;
    };

    // `wake` is the feed's, and `redraw` is called when drawing() has changed though the picture has not.
    Workbench(Editor& editor, std::function<void()> wake, std::function<void()> redraw);

    // Asks for whatever is stale. The widget is `size` points, each of `density` pixels.
    void update(dvec2 size, double density);

    ViewFeed& feed() { return feed_; }
    CameraControls& controls() { return controls_; }
    Gizmo& gizmo() { return gizmo_; }
    // Of the picture that shows.
    [[nodiscard]] Viewport viewport() const;
    Drawing drawing();

    // The answer comes later, since the first has to wait for a BVH.
    void pick(dvec2 point, std::function<void(const Pick&)> then);
    // With `adds`, these keep the selection, and a click takes out what was in it.
    void select_at(dvec2 point, bool adds);
    void select_within(dvec2 corner, dvec2 other, bool adds);
    void begin_drag(CameraControls::Drag drag, dvec2 point);

    // The selection or, with none, everything.
    void frame_selection();
    void look_from(dvec2 azimuth_and_elevation);
    void look_through(const PlacedCamera& camera);

    // Spent on other threads, on the grid.
    double take_grid_ms() { return std::exchange(grid_ms_, 0); }

    bool shows_grid = true;
    bool shows_guides = true;
    Inspection channel = Inspection::picture;

private:
    struct SharedQueries {
        std::mutex mutex;
        Queries queries;
    };

    struct GridWanted {
        Viewport viewport;
        Snapshot shapes;
        bool is_fine = false;

        bool operator==(const GridWanted&) const = default;
    };

    [[nodiscard]] PlacedCamera camera();
    void frame_document();
    void frame(const WorldBounds& bounds);
    void follow_selection();
    void update_grid(const GridWanted& wanted);
    void cast(dvec2 point, std::function<void(const WorldRay&, const std::optional<Queries::Hit>&)> then);

    Editor& editor_;
    std::function<void()> redraw_;
    CameraControls controls_;
    Gizmo gizmo_{editor_};
    dvec2 size_{1};
    std::weak_ptr<const void> framed_;

    uint64_t selection_version_ = 0;
    Snapshot selected_;  // Its shapes are all in `moving`, which costs least to change.
    Snapshot looked_through_;
    Shapes selected_still_;
    uint64_t outlines_ = 0;
    bool is_outlined_ = false;
    Outliner outliner_;

    std::shared_ptr<SharedQueries> queries_ = std::make_shared<SharedQueries>();
    GridWanted grid_wanted_;
    std::vector<GridLine> grid_;
    bool finds_grid_ = false;
    Stopwatch since_grid_;
    double grid_ms_ = 0;

    ViewFeed feed_;
};

}  // namespace candela
