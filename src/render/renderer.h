#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "render/film.h"
#include "render/render_scene.h"
#include "scene/settings.h"

namespace candela {

// One frame to draw.
struct Shot {
    enum class Purpose : uint8_t {
        picture,   // Film::picture, or the layers to develop one from.
        radiance,  // The layers.
        meter,     // The lit layer, with a white matte in place of whatever the camera sees.
        depth,
    };

    Purpose purpose = Purpose::picture;
    shading::View view{};
    shading::Display display{};
    Settings settings;
    double expected_samples = 0;  // Over all the shots of this scene. It tells how much preparing is worth.
};

// How a caller follows long work, and stops it. `report` is called from any thread, by one at a time.
struct Monitor {
    std::function<void(std::string_view stage, double share_done)> report;
    const std::atomic<bool>* stop = nullptr;

    [[nodiscard]] bool stopped() const { return stop != nullptr && stop->load(std::memory_order_relaxed); }
};

struct PassTime {
    std::string_view name;  // A literal.
    double start_ms = 0;    // From the start of the frame's work on its device.
    double milliseconds = 0;
    uint64_t dispatches = 0;
    uint64_t triangles = 0;  // After culling.
};

struct FrameReport {
    double samples = 0;  // The mean over the pixels.
    bool stopped = false;
    bool drew_something = false;
    std::vector<PassTime> passes;
};

// Its functions throw Failure.
class Renderer {
public:
    Renderer() = default;
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    virtual ~Renderer() = default;

    [[nodiscard]] virtual std::string device_name() const = 0;

    // Returns when the frame is finished. Its film stays on the device until take_film().
    virtual FrameReport draw(const RenderScene& scene, const Shot& shot, const Monitor& monitor) = 0;
    virtual Film take_film() = 0;
};

}  // namespace candela
