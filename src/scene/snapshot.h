#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "scene/components.h"
#include "scene/geometry.h"
#include "scene/material.h"
#include "scene/volumes.h"

namespace candela {

struct PlacedGeometry {
    std::shared_ptr<const Geometry> geometry;  // Never empty.
    MaterialId material;
    dmat4 world_from_object{1};
    std::shared_ptr<const Deformation> deformation;  // Null where the geometry is drawn as it is.
    uint32_t object = 0;  // From 1, and the same at every moment. The primitives of a mesh share it.

    bool operator==(const PlacedGeometry& other) const;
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

    bool operator==(const PlacedCamera&) const = default;
};

// One of the components in volumes.h.
template <class Component>
struct Placed {
    Component component;
    uint32_t id = 0;  // The same from one snapshot to the next.
    dmat4 world_from_volume{1};

    bool operator==(const Placed&) const = default;
};

struct Shapes {
    void add(PlacedGeometry placed);

    std::vector<PlacedGeometry> geometries;
    WorldBounds bounds;  // With room to spare around what is deformed.
    size_t triangles = 0;
};

// Everything visible in a scene at one moment, with no hierarchy left. Later edits to the scene don't reach it.
// The parts behind pointers are never null, and are shared with the snapshot before while they don't change.
struct Snapshot {
    [[nodiscard]] WorldBounds bounds() const;
    [[nodiscard]] bool is_gone(size_t place) const { return std::ranges::binary_search(gone, place); }

    std::shared_ptr<const Shapes> still = std::make_shared<const Shapes>();
    std::shared_ptr<const Shapes> moving = still;  // Those that are animated or deformed.
    std::shared_ptr<const Table<Material>> materials = std::make_shared<const Table<Material>>();

    // Places in `still`, in rising order, that no longer count: those shapes have begun to move.
    std::vector<uint32_t> gone;

    std::vector<PlacedLight> lights;
    std::vector<PlacedCamera> cameras;
    std::vector<Placed<ReflectionProbe>> reflection_probes;
    std::vector<Placed<PostVolume>> post_volumes;
    std::vector<Placed<IrradianceVolume>> irradiance_volumes;

    bool operator==(const Snapshot&) const = default;
};

}  // namespace candela
