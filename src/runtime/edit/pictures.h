#pragma once

// The stills that an editor makes. These throw Failure, and may run on any thread.

#include "engine/batch/series.h"
#include "render/renderer.h"

namespace candela {

struct Shoot {
    std::filesystem::path path;
    Settings settings;
    Series series;
    std::optional<PlacedCamera> camera;   // With neither of these, it is the one that the settings describe.
    std::optional<size_t> camera_number;  // Among the scene's.
};

// Where a picture of a series goes, from 0.
std::filesystem::path frame_path(const std::filesystem::path& path, size_t frame);

struct Shots {
    size_t count = 0;
    Image<Rgba8> last;  // Empty for a file of radiance.
    Warnings warnings;
};

// It changes the scene's time.
Shots shoot(Scene& scene, const Shoot& plan, const Monitor& monitor);

// Of a model, or of a mirror ball under an environment map. `loaded` saves reading the model again, and may be null.
Image<Rgba8> thumbnail_of(const std::filesystem::path& file, const std::filesystem::path& project,
                          const std::shared_ptr<const Model>& loaded, const Monitor& monitor);

}  // namespace candela
