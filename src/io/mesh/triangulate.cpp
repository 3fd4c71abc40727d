#include "io/mesh/triangulate.h"

#include <algorithm>

#include "core/limits.h"

namespace candela {

dvec3 area_vector(std::span<const dvec3> polygon) {
    dvec3 sum(0);
    for (size_t i = 2; i < polygon.size(); ++i) sum += glm::cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
    return sum;
}

// Ear clipping. Only a reflex corner can lie in an ear, so a convex polygon takes linear time.
bool triangulate(std::span<const dvec3> polygon, std::vector<uvec3>& triangles) {
    triangles.clear();
    const auto count = static_cast<uint32_t>(polygon.size());
    const dvec3 normal = area_vector(polygon);
    const auto turn = [&](uint32_t a, uint32_t b, uint32_t c) {
        return glm::dot(glm::cross(polygon[b] - polygon[a], polygon[c] - polygon[a]), normal);
    };
    std::vector<uint32_t> reflex;
    for (uint32_t i = 0; i < count && count > 3; ++i) {
        if (turn(i == 0 ? count - 1 : i - 1, i, i + 1 == count ? 0 : i + 1) < 0) reflex.push_back(i);
    }
    if (reflex.empty() || !std::ranges::all_of(polygon, is_place<double>)) {
        for (uint32_t i = 2; i < count; ++i) triangles.emplace_back(0, i - 1, i);
        return true;
    }
    if (count > limits::concave_corners) return false;

    // In order along a slanted line, only those level with an ear need testing.
    const auto height = [&](uint32_t i) { return glm::dot(polygon[i], dvec3(0.83, 0.47, 0.29)); };
    std::ranges::sort(reflex, {}, height);
    constexpr uint32_t clipped = ~0u;
    std::vector<uint32_t> next(count);
    for (uint32_t i = 0; i < count; ++i) next[i] = (i + 1) % count;
    const auto is_ear = [&](uint32_t a, uint32_t b, uint32_t c) {
        if (turn(a, b, c) < 0) return false;
        const auto [low, high] = std::minmax({height(a), height(b), height(c)});
        return std::none_of(std::ranges::lower_bound(reflex, low, {}, height),
                            std::ranges::upper_bound(reflex, high, {}, height), [&](uint32_t p) {
                                return next[p] != clipped && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 &&
                                       turn(c, a, p) >= 0 && polygon[p] != polygon[a] && polygon[p] != polygon[b] &&
                                       polygon[p] != polygon[c];
                            });
    };

    // A polygon that crosses itself may have no ear left. Then any corner will do.
    bool stuck = false;
    for (uint32_t a = 0, left = count, misses = 0; left > 2;) {
        const uint32_t b = next[a];
        const uint32_t c = next[b];
        stuck = stuck || misses >= left;
        if (stuck || is_ear(a, b, c)) {
            triangles.emplace_back(a, b, c);
            next[b] = clipped;
            a = next[a] = c;  // Moving on keeps the ears small.
            --left;
            misses = 0;
        } else {
            a = b;
            ++misses;
        }
    }
    return true;
}

}  // namespace candela
