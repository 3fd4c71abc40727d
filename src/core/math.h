#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

namespace candela {

using glm::dmat3, glm::dmat4, glm::dquat, glm::dvec2, glm::dvec3, glm::dvec4;
using glm::ivec2, glm::mat3, glm::mat4, glm::uvec2, glm::uvec3, glm::uvec4, glm::vec2, glm::vec3, glm::vec4;
using std::size_t, std::uint16_t, std::uint32_t, std::uint64_t, std::uint8_t;

template <class T>
struct Box {
    using Point = glm::vec<3, T>;
    Point low{std::numeric_limits<T>::max()};
    Point high{std::numeric_limits<T>::lowest()};

    [[nodiscard]] bool empty() const { return low.x > high.x; }
    [[nodiscard]] Point centre() const { return empty() ? Point(0) : (low + high) / T(2); }
    [[nodiscard]] Point size() const { return empty() ? Point(0) : high - low; }
    [[nodiscard]] T radius() const { return glm::length(size()) / 2; }
    [[nodiscard]] Point corner(int index) const {
        return {(index & 1) != 0 ? high.x : low.x, (index & 2) != 0 ? high.y : low.y,
                (index & 4) != 0 ? high.z : low.z};
    }
    void add(const Point& point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    void add(const Box& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }
};

using Bounds = Box<float>;
using WorldBounds = Box<double>;

inline dvec3 transform_point(const dmat4& matrix, const dvec3& point) { return {matrix * dvec4(point, 1)}; }

template <class T>
WorldBounds transform_bounds(const dmat4& matrix, const Box<T>& bounds) {
    WorldBounds result;
    if (bounds.empty()) return result;
    for (int i = 0; i < 8; ++i) result.add(transform_point(matrix, dvec3(bounds.corner(i))));
    return result;
}

// Carries normals, as the inverse transpose does, but scaled to about unit size and defined for flat matrices too.
inline mat3 normal_matrix(const dmat4& matrix) {
    const dmat3 m(matrix);
    const dmat3 cofactors(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1]));
    const double size = glm::length(cofactors[0]) + glm::length(cofactors[1]) + glm::length(cofactors[2]);
    return {cofactors * ((glm::determinant(m) < 0 ? -3 : 3) / glm::max(size, 1e-300))};
}

template <int n, class T>
bool is_finite(const glm::vec<n, T>& v) {
    for (int i = 0; i < n; ++i) {
        if (!std::isfinite(v[i])) return false;
    }
    return true;
}

// Programs write NaN, infinity or the largest float for a point that has no place.
template <class T>
bool is_place(const glm::vec<3, T>& point) {
    return std::abs(point.x) + std::abs(point.y) + std::abs(point.z) < T(1e30);
}

inline bool is_finite(const dmat4& m) { return is_finite(m[0] + m[1] + m[2] + m[3]); }

// The zero vector where there is no direction.
template <class T>
glm::vec<3, T> unit_or_zero(const glm::vec<3, T>& v) {
    const T length = glm::length(v);
    return length > 0 && std::isfinite(length) ? v / length : glm::vec<3, T>(0);
}

template <class T>
constexpr T divide_up(T value, T divisor) {
    return (value + divisor - 1) / divisor;
}

}  // namespace candela
