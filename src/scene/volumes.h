#pragma once

// The components that act within a region around their entity.

#include "scene/look.h"

namespace candela {

// It follows its entity's place, rotation and scale. Where several overlap, the one of highest priority, and then the
// smallest, takes its share first.
struct Volume {
    enum class Shape : uint8_t { box, sphere };

    Shape shape = Shape::box;
    vec3 half_size{1};  // In metres. A sphere's radius is the largest.
    float blend = 0;    // The metres beyond its surface over which it fades out.
    int priority = 0;

    bool operator==(const Volume&) const = default;
};

// Glossy surfaces within it reflect what is seen from its centre, in the raster modes.
struct ReflectionProbe {
    Volume volume;
    bool parallax = true;  // What it sees is taken to lie on its surface, and not far away.
    uint32_t bakes = 0;    // Add one to ask for a bake.

    bool operator==(const ReflectionProbe&) const = default;
};

// The probes of indirect light fill a box around all of these.
struct IrradianceVolume {
    vec3 half_size{5};

    bool operator==(const IrradianceVolume&) const = default;
};

// A camera within it has its look.
struct PostVolume {
    Volume volume;
    Look look;

    bool operator==(const PostVolume&) const = default;
};

}  // namespace candela
