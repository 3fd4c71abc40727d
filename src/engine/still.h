#pragma once

#include <filesystem>
#include <string>

#include "render/renderer.h"
#include "scene/scene.h"

namespace candela {

// One finished picture. Exactly one of its images is filled in.
struct Still {
    Image<Rgba8> picture;  // sRGB, with straight alpha.
    Image<vec4> radiance;  // In cd/m^2, with premultiplied alpha.
    Image<float> depth;    // In metres.

    std::string device;
    double samples = 0;    // The mean over the pixels.
    float exposure = 0;    // In EV.
    bool partial = false;  // It was stopped early.
    bool drew_something = false;
    std::vector<PassTime> passes;
    Warnings warnings;
};

enum class Colours : uint8_t { srgb, radiance };

Result<Still> render_still(const Scene& scene, const Settings& settings, Colours colours, const Monitor& monitor = {});

// What a file of this name would hold. It fails where that format can't hold the picture.
Result<Colours> colours_for(const std::filesystem::path& path, const Settings& settings);

// The same, and it finds out before any work that the picture could not be saved there.
Result<Colours> check_output(const std::filesystem::path& path, const Settings& settings);

// It fails where the picture would replace one of the model's own textures.
Result<> check_spares_sources(const std::filesystem::path& path, const Model& model);

Result<> save_still(const std::filesystem::path& path, const Still& still, const Settings& settings);

}  // namespace candela
