#pragma once

#include <memory>
#include <string>
#include <vector>

#include "scene/components.h"
#include "scene/geometry.h"
#include "scene/material.h"

namespace candela {

struct PlacedGeometry {
    std::shared_ptr<const Geometry> geometry;  // Already morphed and skinned, and never empty.
    MaterialId material;
    dmat4 world_from_object{1};

    bool operator==(const PlacedGeometry&) const = default;
};

struct PlacedLight {
    Light light;
    dvec3 position{0};
    dvec3 direction{0, 0, -1};  // The way it shines.

    bool operator==(const PlacedLight&) const = default;
};

struct PlacedCamera {
    Camera camera;
    std::string node_name;
    dmat4 world_from_view{1};  // A rotation and a translation only.
};

struct Shapes {
    std::vector<PlacedGeometry> geometries;
    Table<Material> materials;
    WorldBounds bounds;
};

// Everything visible in a scene at one moment, with no hierarchy left. Later edits to the scene don't reach it.
struct Snapshot {
    std::shared_ptr<const Shapes> shapes;  // Never null.

    std::vector<PlacedLight> lights;
    std::vector<PlacedCamera> cameras;
};

}  // namespace candela
