#include "render/instancing.h"

#include <algorithm>

namespace candela {

std::unordered_set<const Geometry*> worth_instancing(std::span<const PlacedGeometry> geometries, double paths) {
    const auto spare_triangles = static_cast<size_t>(std::clamp(paths / 4, 5e4, 2e6));
    std::unordered_set<const Geometry*> seen;
    std::unordered_set<const Geometry*> repeats;
    size_t repeated = 0;
    for (const PlacedGeometry& placed : geometries) {
        if (seen.insert(placed.geometry.get()).second) continue;
        repeats.insert(placed.geometry.get());
        repeated += placed.geometry->triangles.size();
    }
    if (repeated <= spare_triangles) repeats.clear();
    return repeats;
}

bool can_instance(const dmat4& matrix) {
    const dmat3 axes(matrix);
    const double longest = std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])});
    return longest > 1e-9 && longest < 1e9 && std::abs(glm::determinant(axes)) > 1e-5 * longest * longest * longest;
}

}  // namespace candela
