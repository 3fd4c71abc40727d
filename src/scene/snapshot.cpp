#include "scene/snapshot.h"

namespace candela {

bool PlacedGeometry::operator==(const PlacedGeometry& other) const {
    return geometry == other.geometry && object == other.object && material == other.material &&
           world_from_object == other.world_from_object &&
           (deformation && other.deformation ? *deformation == *other.deformation : deformation == other.deformation);
}

void Shapes::add(PlacedGeometry placed) {
    const Geometry& geometry = *placed.geometry;
    bounds.add(placed.deformation
                   ? transform_bounds(placed.world_from_object, geometry.bounds_under(*placed.deformation))
                   : transform_bounds(placed.world_from_object, geometry.bounds));
    triangles += geometry.triangles.size();
    geometries.push_back(std::move(placed));
}

WorldBounds Snapshot::bounds() const {
    WorldBounds both = still->bounds;
    both.add(moving->bounds);
    return both;
}

}  // namespace candela
