#pragma once

#include "runtime/edit/editor.h"
#include "runtime/edit/viewport.h"

namespace candela {

// The handles that move, rotate and scale the selection about the mean of its origins.
class Gizmo {
public:
    enum class Tool : uint8_t { select, move, rotate, scale };

    struct Steps {
        double metres = 0.25;
        double degrees = 15;
        double factor = 0.1;
    };

    explicit Gizmo(Editor& editor) : editor_(editor) {}

    void draw(Drawing& drawing, const Viewport& viewport) const;

    // It says whether another handle is lit now.
    bool hover(const Viewport& viewport, dvec2 point);

    // It says whether a handle is there.
    bool begin(const Viewport& viewport, dvec2 point);
    void drag(dvec2 point, bool snaps);
    void end(bool keeps);
    [[nodiscard]] bool is_dragging() const { return drag_.has_value(); }
    // How far the drag has gone, for a person to read.
    [[nodiscard]] std::string reading() const { return drag_ ? drag_->reading : ""; }

    Tool tool = Tool::move;
    bool local = false;  // Scaling always is.
    Steps steps;

private:
    struct Pivot {
        dvec3 place;
        dmat3 axes;
    };

    struct Held {
        Entity entity;
        Transform transform;
        dmat4 world_from_parent;
    };

    struct Drag {
        Viewport viewport;
        Pivot pivot;
        int handle;
        dvec2 start;
        std::vector<Held> held;
        double angle = 0;  // It counts whole turns.
        std::string reading;
    };

    [[nodiscard]] std::optional<Pivot> pivot() const;
    [[nodiscard]] Drawing shape_of(int handle, const Viewport& viewport, const Pivot& pivot) const;
    [[nodiscard]] int handle_at(const Viewport& viewport, dvec2 point) const;
    void move(Drag& drag, dvec2 point, bool snaps);
    void rotate(Drag& drag, dvec2 point, bool snaps);
    void scale(Drag& drag, dvec2 point, bool snaps);
    void apply(const Drag& drag, const char* label, const dmat3& about_pivot, const dvec3& shift,
               const std::function<void(Transform&, const Held&)>& change);

    Editor& editor_;
    int lit_ = -1;
    std::optional<Drag> drag_;
};

}  // namespace candela
