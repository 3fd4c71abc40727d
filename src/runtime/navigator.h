#pragma once

#include "scene/snapshot.h"

namespace candela {

// A camera that a person moves. It has a focus: the point ahead that it orbits, whose distance sets the size of each
// move. Places in the view run from -1 to 1 up its height, and as far as its width takes them to the right.
class Navigator {
public:
    // Framing, and choosing a camera, come here.
    void reset(const PlacedCamera& camera, double focus);

    // The angles are in radians, to the right and up.
    void orbit(dvec2 angles);
    void look(dvec2 angles);

    // Covers `share` of the way to the focus for each notch.
    void zoom(double notches, double share);

    // `way` is in the camera's own axes, in lengths of the focus that it was last reset to. Going forward uses up
    // focus.
    void fly(const dvec3& way);

    // Takes hold of the point at the focus's depth, which drag() then keeps under the pointer.
    void grab(dvec2 place);
    // Puts the point that is held, and the focus, at the depth of what was really there.
    void set_grab_depth(double depth);
    void drag(dvec2 place);

    [[nodiscard]] const Camera& lens() const { return lens_; }
    [[nodiscard]] dmat4 world_from_view() const;
    [[nodiscard]] double focus() const { return focus_; }
    [[nodiscard]] dvec3 target() const { return position_ - axes()[2] * focus_; }
    // In radians: from +Z toward +X, and above the target.
    [[nodiscard]] dvec2 azimuth_and_elevation() const { return {yaw_, -pitch_}; }

private:
    [[nodiscard]] dmat3 axes() const;
    [[nodiscard]] dvec3 offset_to(dvec2 place) const;

    Camera lens_;
    dvec3 position_{0};
    double yaw_ = 0;
    double pitch_ = 0;
    double focus_ = 1;
    double first_focus_ = 1;
    dvec3 grabbed_from_{0};
    dvec2 grabbed_at_{0};
};

}  // namespace candela
