#include "runtime/navigator.h"

#include <algorithm>

#include <glm/gtc/constants.hpp>

namespace candela {
namespace {

// As shares of the first focus.
constexpr double least_zoomed_focus = 1e-4;
constexpr double most_zoomed_focus = 1e4;
constexpr double least_flown_focus = 0.05;

}  // namespace

void Navigator::reset(const PlacedCamera& camera, double focus) {
    const dmat4& matrix = camera.world_from_view;
    lens_ = camera.camera;
    position_ = matrix[3];
    yaw_ = std::atan2(-matrix[0].z, matrix[0].x);
    pitch_ = -std::asin(std::clamp(matrix[2].y, -1.0, 1.0));
    first_focus_ = focus_ = focus;
}

dmat3 Navigator::axes() const {
    return glm::mat3_cast(glm::angleAxis(yaw_, dvec3(0, 1, 0)) * glm::angleAxis(pitch_, dvec3(1, 0, 0)));
}

dmat4 Navigator::world_from_view() const {
    dmat4 matrix(axes());
    matrix[3] = dvec4(position_, 1);
    return matrix;
}

void Navigator::look(dvec2 angles) {
    yaw_ = std::remainder(yaw_ - angles.x, glm::two_pi<double>());
    pitch_ = std::clamp(pitch_ + angles.y, -glm::half_pi<double>(), glm::half_pi<double>());
}

void Navigator::orbit(dvec2 angles) {
    const dvec3 centre = target();
    look(angles);
    position_ = centre + axes()[2] * focus_;
}

void Navigator::zoom(double notches, double share) {
    const double factor = std::pow(1 - share, notches);
    if (lens_.orthographic) {
        lens_.half_size = glm::clamp(glm::abs(lens_.half_size) * static_cast<float>(factor), 1e-9f, 1e12f);
        return;
    }
    const dvec3 centre = target();
    focus_ = std::clamp(focus_ * factor, least_zoomed_focus * first_focus_, most_zoomed_focus * first_focus_);
    position_ = centre + axes()[2] * focus_;
}

void Navigator::fly(const dvec3& way) {
    position_ += axes() * way * first_focus_;
    focus_ = std::max(focus_ + std::min(way.z, 0.0) * first_focus_, std::min(focus_, least_flown_focus * first_focus_));
}

dvec3 Navigator::offset_to(dvec2 place) const {
    const double half_height =
        lens_.orthographic ? std::abs(lens_.half_size.y) : focus_ * std::tan(lens_.vertical_fov / 2.0);
    return axes() * dvec3(place * half_height, -focus_);
}

void Navigator::grab(dvec2 place) {
    grabbed_from_ = position_;
    grabbed_at_ = place;
}

void Navigator::set_grab_depth(double depth) {
    if (depth > 0) focus_ = depth;
}

void Navigator::drag(dvec2 place) { position_ = grabbed_from_ + offset_to(grabbed_at_) - offset_to(place); }

}  // namespace candela
