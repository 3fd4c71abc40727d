#pragma once

#include "scene/scene.h"
#include "scene/settings.h"
#include "scene/snapshot.h"

namespace candela {

// The pictures to make of one model. With none of these, there is one.
struct Series {
    [[nodiscard]] bool any() const { return turntable || views || !cameras.empty() || fps; }

    std::optional<uint32_t> turntable;  // Pictures in one turn.
    std::optional<uint32_t> views;      // Spread over a sphere.
    std::string cameras;                // "all" for the file's, or a transforms.json.
    std::optional<double> fps;
    std::optional<double> duration;  // In seconds. Empty for the rest of the animation.
};

// It fails where they don't go together.
void check_series(const Series& series, const CameraSettings& camera);

struct Take {
    float time = 0;
    std::optional<PlacedCamera> camera;  // With neither of these, it is the one that the settings describe.
    std::optional<size_t> file_camera;
    float light_turn = 0;  // In degrees.
    size_t first = 0;      // The take that decides its light and exposure.
    std::string camera_name;
    std::optional<PlacedCamera> earlier_camera;  // A turntable's, one step back.
};

// The series starts at the scene's time.
std::vector<Take> plan_takes(Scene& scene, const Settings& settings, const Series& series);

}  // namespace candela
