#pragma once

// One mesh, written as each format has it.

#include "support/random.h"

namespace candela::testing {

// Its coordinates are eighths, which every format holds exactly.
struct Soup {
    static Soup tangled(Random& random);

    // Each of these picks at random among the ways that the format allows.
    [[nodiscard]] std::string as_obj(Random& random) const;
    [[nodiscard]] std::string as_stl(Random& random) const;
    [[nodiscard]] std::string as_ply(Random& random) const;
    [[nodiscard]] std::string as_glb(Random& random) const;

    // These state their unit, and that Z is up.
    [[nodiscard]] std::string as_3mf(std::string_view unit, bool in_two_parts) const;
    [[nodiscard]] std::string as_collada(double unit, std::string_view image = "") const;
    [[nodiscard]] std::string as_fbx(double unit) const;

    std::vector<vec3> points;
    std::vector<uvec3> triangles;
};

}  // namespace candela::testing
