#pragma once

#include <vector>

#include "core/math.h"

namespace candela {

class RenderScene;

// The light around a regular grid of points, for renderers that can't follow it themselves. It leaves out what comes
// straight from suns and lamps. Each probe has two octahedral maps, in half floats.
struct ProbeGrid {
    dvec3 origin{0};  // In metres.
    double spacing = 0;
    uvec3 counts{0};

    // For each normal: the share of the environment's light that arrives, and what a white matte shows of all other
    // light, in units of `brightness`.
    std::vector<uvec4> light;
    float brightness = 1;

    // For each direction: the mean and the deviation of the distance to a surface, in spacings. A probe that lies
    // inside a solid has zeros here, and its neighbours' light.
    std::vector<uint32_t> distances;

    [[nodiscard]] size_t count() const { return size_t{counts.x} * counts.y * counts.z; }
    [[nodiscard]] uvec3 cell(size_t index) const {
        return {index % counts.x, index / counts.x % counts.y, index / counts.x / counts.y};
    }
    [[nodiscard]] dvec3 position(size_t index) const { return origin + dvec3(cell(index)) * spacing; }
};

// An unbaked grid of at most `most` probes, over the scene's irradiance volumes or else over the camera and its
// detail. It is empty if the scene is.
ProbeGrid place_probes(const RenderScene& scene, const vec3& camera, uint32_t most);

}  // namespace candela
