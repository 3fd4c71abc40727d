#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "render/film.h"
#include "render/render_scene.h"
#include "scene/quality.h"

namespace candela {

// One frame to draw.
struct Shot {
    enum class Purpose : uint8_t {
        picture,   // Film::picture, or the layers to develop one from.
        radiance,  // The layers.
        meter,     // The lit layer, with a white matte in place of whatever the camera sees.
        depth,
        data,  // The depth and Film::sights, which only the CPU's rasteriser gives.
    };

    // Some of the samples that the settings ask for. Other shards take the rest.
    struct Samples {
        uint32_t first;
        uint32_t count;
    };

    [[nodiscard]] bool is_lit() const { return purpose != Purpose::depth && purpose != Purpose::data; }

    Purpose purpose = Purpose::picture;
    shading::View view{};
    shading::Display display{.exposure = 1, .balance = vec3(1), .contrast = 1, .saturation = 1};
    Settings settings;
    float lens_radius = 0;  // These three are in render units.
    float focus = 1;
    std::optional<float> ground;
    std::optional<Samples> samples;
    bool live = false;            // One of a run of frames: it may lean on those before, and leave work to those after.
    bool bakes_once = false;      // The first frame bakes every reflection probe, and no later one bakes any.
    double time = 0;              // In seconds, for the wind.
    double expected_samples = 0;  // Over all the shots of this scene. It tells how much preparing is worth.
};

// How a caller follows long work, and stops it. `report` is called from any thread, by one at a time.
struct Monitor {
    std::function<void(std::string_view stage, double share_done)> report;
    const std::atomic<bool>* stop = nullptr;

    [[nodiscard]] bool stopped() const { return stop != nullptr && stop->load(std::memory_order_relaxed); }
};

[[noreturn]] inline void fail_stopped() {
    throw Failure({"stopped before there was any picture", Error::Kind::cancelled});
}

struct PassTime {
    std::string_view name;  // A literal.
    double start_ms = 0;    // From the start of the frame's work on its device.
    double milliseconds = 0;
    double host_ms = 0;      // Spent recording it, where the device is not the CPU.
    uint64_t draws = 0;      // And dispatches.
    uint64_t triangles = 0;  // After culling.
};

struct FrameReport {
    double samples = 0;  // The mean over the pixels.
    bool stopped = false;
    bool drew_something = false;
    bool settled = true;        // Another live frame of the same would be no better.
    double waited_ms = 0;       // By the host, for the device.
    uint64_t device_bytes = 0;  // That a GPU has given it, or that the CPU keeps for its frames.

    std::vector<PassTime> passes;

    // Makes one of the passes that share a name, which keeps the list short over long work.
    void sum_passes();
    [[nodiscard]] double device_ms() const {
        return passes.empty() ? 0 : passes.back().start_ms + passes.back().milliseconds;
    }
};

// Its functions throw Failure.
class Renderer {
public:
    Renderer() = default;
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    virtual ~Renderer() = default;

    [[nodiscard]] virtual std::string device_name() const = 0;
    [[nodiscard]] virtual bool is_cpu() const { return false; }

    // The bytes that a scene's images may take on the device.
    [[nodiscard]] virtual size_t texture_room(const Settings& /*settings*/) const { return SIZE_MAX; }

    // Returns when the frame is finished. Its film stays on the device until take_film().
    virtual FrameReport draw(const RenderScene& scene, const Shot& shot, const Monitor& monitor) = 0;
    virtual Film take_film() = 0;
};

}  // namespace candela
