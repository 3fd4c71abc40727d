#include "runtime/camera_controls.h"

#include <algorithm>

namespace candela {
namespace {

// Radians for a drag over half the view's height.
constexpr double orbit_rate = 1.6;
constexpr double look_rate = 0.9;
constexpr double hurry_factor = 4;

}  // namespace

void CameraControls::begin_drag(Drag drag, dvec2 place) {
    drag_ = drag;
    pointer_ = place;
    awaits_answer_ = drag == Drag::pan;
    if (drag != Drag::pan) return;
    navigator_.grab(place);
    question_ = place;
}

void CameraControls::move_pointer(dvec2 place, dvec2 step) {
    if (drag_ == Drag::none) return;
    free_ = true;
    pointer_ = place;
    if (drag_ == Drag::orbit) navigator_.orbit(step * orbit_rate);
    if (drag_ == Drag::look) navigator_.look(step * look_rate);
    if (drag_ == Drag::pan) navigator_.drag(place);
}

// It may come after the pan has ended, but not after another move has begun.
void CameraControls::answer(double depth) {
    if (!std::exchange(awaits_answer_, false)) return;
    navigator_.set_grab_depth(depth);
    navigator_.drag(pointer_);
}

void CameraControls::turn_wheel(double notches, const Navigation& knobs) {
    if (drag_ == Drag::pan) return;
    if (drag_ == Drag::look) {
        pace_ = std::clamp(pace_ * std::pow(1.25, notches), 1e-3, 1e3);
        return;
    }
    free_ = true;
    awaits_answer_ = false;
    navigator_.zoom(notches, knobs.zoom);
}

void CameraControls::let_go() {
    drag_ = Drag::none;
    keys_.reset();
}

bool CameraControls::step(double seconds, const Navigation& knobs) {
    dvec3 way(0);
    for (int axis = 0; axis < 3; ++axis) way[axis] = (keys_[2 * axis] ? 1 : 0) - (keys_[2 * axis + 1] ? 1 : 0);
    if (way == dvec3(0) || drag_ == Drag::pan) return false;
    free_ = true;
    awaits_answer_ = false;
    const double hurry = keys_[static_cast<size_t>(Key::hurry)] ? hurry_factor : 1;
    navigator_.fly(glm::normalize(way) * (seconds * knobs.speed * pace_ * hurry));
    return true;
}

}  // namespace candela
