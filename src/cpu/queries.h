#pragma once

#include <functional>

#include "scene/snapshot.h"

namespace candela {

// Where a snapshot's triangles are, for ray casts, picking and collision. Only what has changed is built again.
class Queries {
public:
    // Whether an object counts. It takes PlacedGeometry::object. With none, all do.
    using Filter = std::function<bool(uint32_t object)>;
    using Corners = std::array<dvec3, 3>;

    struct Hit {
        uint32_t object;
        MaterialId material;
        double distance;
        dvec3 normal;  // Of the face, toward the ray's origin.
    };

    // The work is put off until the first question.
    void show(const Snapshot& snapshot);

    // `direction` is a unit vector.
    std::optional<Hit> cast(const dvec3& origin, const dvec3& direction, double reach, const Filter& counts = {});

    // Every triangle that touches a sphere, and perhaps some more.
    std::vector<Corners> near(const dvec3& centre, double radius, const Filter& counts);

private:
    struct State;
    State& ready();

    Snapshot wanted_;
    std::shared_ptr<State> state_;
};

}  // namespace candela
