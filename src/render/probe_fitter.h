#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "render/render_scene.h"

namespace candela {

// What one ray from a probe found.
struct Sighting {
    vec3 clear;      // How much of the environment shows along it.
    float distance;  // To the first surface, and negative if that is seen from behind.
    vec3 radiance;   // From surfaces.
    vec3 glow;       // From one sample of the emissive triangles, over its density.
    vec3 to_glow;
};

// Turns the rays of a grid's probes into its maps.
class ProbeFitter {
public:
    static constexpr uint32_t rays = 256;

    // The same for every probe, so that what they miss makes no blotches.
    static vec3 direction(uint32_t ray);

    ProbeFitter(const RenderScene& scene, ProbeGrid grid);

    // Threads may add different probes at once.
    void add(size_t probe, std::span<const Sighting, rays> found);
    ProbeGrid finish();

private:
    static constexpr size_t light_texels = size_t{shading::probe_light_side} * shading::probe_light_side;

    struct Texel {
        vec3 clear{0};
        vec3 radiance{0};
    };
    struct Probe {
        std::array<Texel, light_texels> light;
        bool outside = false;
        uint8_t open_sides = 0;  // A bit for each neighbour that no surface hides.
    };

    [[nodiscard]] std::optional<size_t> neighbour(size_t probe, uint32_t side) const;
    void add_distances(size_t probe, std::span<const Sighting, rays> found);
    void smooth();
    void fill_solids();

    ProbeGrid grid_;
    float spacing_;  // In render units.
    std::array<vec3, rays> environment_{};
    std::array<vec3, light_texels> unblocked_{};  // What the environment gives each texel in the open.
    std::vector<Probe> probes_;
};

}  // namespace candela
