#pragma once

// The components that both entities and a model's nodes are made of.

#include <numbers>
#include <optional>
#include <string>

#include "core/math.h"

namespace candela {

struct Transform {
    dvec3 translation{0};
    dquat rotation{1, 0, 0, 0};
    dvec3 scale{1};

    [[nodiscard]] dmat4 matrix() const {
        const dmat3 axes = glm::mat3_cast(glm::normalize(rotation));
        return {dvec4(axes[0] * scale.x, 0), dvec4(axes[1] * scale.y, 0), dvec4(axes[2] * scale.z, 0),
                dvec4(translation, 1)};
    }

    // Any shear is lost.
    static Transform from_matrix(const dmat4& matrix) {
        const dmat3 axes(matrix);
        const dvec3 scale(std::copysign(glm::length(axes[0]), glm::determinant(axes)), glm::length(axes[1]),
                          glm::length(axes[2]));
        if (glm::determinant(axes) == 0) return {.translation = matrix[3], .scale = scale};
        return {matrix[3], glm::quat_cast(dmat3(axes[0] / scale.x, axes[1] / scale.y, axes[2] / scale.z)), scale};
    }
};

// It looks along its -Z, with +Y up.
struct Camera {
    std::string name;
    bool orthographic = false;
    float vertical_fov = 0.6981317f;  // Radians.
    vec2 half_size{1};                // Of an orthographic view, in metres.
    float near = 0;
    float far = std::numeric_limits<float>::infinity();

    bool operator==(const Camera&) const = default;
};

// A sun or a spot light shines along its -Z.
struct Light {
    enum class Kind : uint8_t { sun, point, spot };

    Kind kind = Kind::point;
    vec3 colour{1};
    float intensity = 1;  // Lux for a sun, else candela.
    float range = std::numeric_limits<float>::infinity();
    float inner_angle = 0;
    float outer_angle = std::numbers::pi_v<float> / 4;
    float sun_size = 0;  // The angle across its disc.

    bool operator==(const Light&) const = default;
};

}  // namespace candela
