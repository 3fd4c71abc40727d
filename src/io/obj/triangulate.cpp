#include "io/obj/triangulate.h"

#include <algorithm>

namespace candela::obj {

dvec3 area_vector(std::span<const dvec3> polygon) {
    dvec3 sum(0);
    for (size_t i = 2; i < polygon.size(); ++i) sum += glm::cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
    return sum;
}

// Ear clipping. Only a reflex corner can lie in an ear, so a convex polygon takes linear time.
void triangulate(std::span<const dvec3> polygon, std::vector<uvec3>& triangles) {
    triangles.clear();
    const auto count = static_cast<uint32_t>(polygon.size());
    const dvec3 normal = area_vector(polygon);
    const auto turn = [&](uint32_t a, uint32_t b, uint32_t c) {
        return glm::dot(glm::cross(polygon[b] - polygon[a], polygon[c] - polygon[a]), normal);
    };
    std::vector<uint32_t> reflex;
    for (uint32_t i = 0; i < count && count > 3; ++i) {
        if (turn((i + count - 1) % count, i, (i + 1) % count) < 0) reflex.push_back(i);
    }
    if (reflex.empty()) {
        for (uint32_t i = 2; i < count; ++i) triangles.emplace_back(0, i - 1, i);
        return;
    }

    const auto is_ear = [&](uint32_t a, uint32_t b, uint32_t c) {
        return turn(a, b, c) >= 0 && std::ranges::none_of(reflex, [&](uint32_t p) {
                   const bool corner = polygon[p] == polygon[a] || polygon[p] == polygon[b] || polygon[p] == polygon[c];
                   return !corner && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
               });
    };
    std::vector<uint32_t> next(count);
    for (uint32_t i = 0; i < count; ++i) next[i] = (i + 1) % count;
    // A polygon that crosses itself may have no ear left. Then any corner will do.
    bool stuck = false;
    for (uint32_t a = 0, left = count, misses = 0; left > 2;) {
        const uint32_t b = next[a];
        const uint32_t c = next[b];
        stuck = stuck || misses >= left;
        if (stuck || is_ear(a, b, c)) {
            triangles.emplace_back(a, b, c);
            std::erase(reflex, b);
            next[a] = c;
            --left;
            misses = 0;
        } else {
            a = b;
            ++misses;
        }
    }
}

}  // namespace candela::obj
