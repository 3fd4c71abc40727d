#pragma once

#include <map>
#include <string>

#include "render/renderer.h"
#include "scene/scene.h"

namespace candela {

// One finished picture, with the channels that the settings ask for. Its colour is in one of the first three.
struct Still {
    Image<Rgba8> picture;  // sRGB, with straight alpha.
    Image<vec4> radiance;  // In cd/m^2, with premultiplied alpha.
    Film film;
    std::map<OutputChannel, Image<vec4>> data;  // Each from x on. docs/data.md gives their units.

    std::string device;
    shading::Display display{};
    double samples = 0;    // The mean over the pixels.
    float exposure = 0;    // In EV.
    bool partial = false;  // It was stopped early.
    bool drew_something = false;
    std::vector<PassTime> passes;
    Warnings warnings;
};

enum class Colours : uint8_t {
    srgb,
    radiance,
    film,  // Neither denoised nor developed yet.
};

// `samples` is a shard's share of a path-traced picture's.
Result<Still> render_still(const Scene& scene, const Settings& settings, Colours colours, const Monitor& monitor = {},
                           std::optional<Shot::Samples> samples = {});

// Turns a still's film into its picture or its radiance.
void develop_still(Still& still, Colours colours);

}  // namespace candela
