#pragma once

#include "io/3mf/package.h"
#include "io/mesh/polygons.h"

namespace candela::threemf {

// A part of the package, and a number within it.
using Key = std::pair<std::string, uint32_t>;

struct Placement {
    Key object;
    dmat4 matrix;
    std::string place;  // In the package, for messages.
};

struct Paint {
    Material material;
    std::string texture;  // The part that holds its colour map, if it has one.
};

struct Object {
    std::string name;
    std::map<size_t, Faces> faces;  // By paint.
    std::vector<Placement> components;
};

// All that a package's model parts hold.
struct Resources {
    Attributes attributes;
    std::vector<Paint> paints{{plain_material(false)}, {plain_material(true)}};
    std::map<Key, Object> objects;
    std::vector<Placement> build;
    double unit = 0.001;
    Warnings warnings;
};

Resources read_resources(const Package& package);

}  // namespace candela::threemf
