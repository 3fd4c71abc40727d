#pragma once

#include <memory>

#include "engine/environments.h"
#include "engine/texture_fitter.h"
#include "render/renderer.h"

namespace candela {

// A renderer with a scene set before it: filmed, lit and exposed as the settings say. The first snapshot decides the
// framing, the environment, the probes and the exposure, which then hold over a sequence. Its functions throw Failure.
class Stage {
public:
    // `frames` is how many will be drawn, and more than one makes them live. A null `renderer` is made from the
    // settings.
    Stage(const Settings& settings, Shot::Purpose purpose, uint32_t frames,
          std::shared_ptr<Renderer> renderer = nullptr,
          std::shared_ptr<Environments> environments = std::make_shared<Environments>());

    // The next snapshot decides again whatever these outdate. Their mode may need another `renderer`.
    void change(const Settings& settings, std::shared_ptr<Renderer> renderer = nullptr);

    // The next snapshot decides everything again.
    void start_over() {
        decided_ = {};
        *environments_ = {};
    }

    // From now on it uses these probes, and bakes nothing but its reflection probes in the first frame. While a scene
    // is `edited`, those are baked whenever they are stale, and its built-in lights are set up as for a still of it.
    void hold_light(std::shared_ptr<const ProbeGrid> probes, bool edited = false);

    // Where other shards take the rest of a picture's samples.
    void take_only(std::optional<Shot::Samples> samples) { shot_.samples = samples; }

    // `time` is for the wind, in seconds. `camera` stands in for the one that the settings describe.
    // It gives the camera that was used.
    PlacedCamera show(Snapshot snapshot, double time = 0, const std::optional<PlacedCamera>& camera = {},
                      const Monitor& monitor = {});
    FrameReport draw(const Monitor& monitor = {});

    // The depth in metres of what shows at a place, which runs from -1 to 1 with y up, or 0. It replaces the film.
    double depth_at(vec2 place, const Monitor& monitor = {});

    Warnings take_warnings() { return std::exchange(warnings_, {}); }

    [[nodiscard]] Renderer& renderer() const { return *renderer_; }
    [[nodiscard]] const Shapes& shapes() const { return scene_.shapes(); }
    [[nodiscard]] const ProbeGrid& probes() const { return scene_.probes(); }
    [[nodiscard]] const shading::Display& display() const { return shot_.display; }
    [[nodiscard]] float exposure() const;  // In EV.

private:
    struct Decided {
        std::optional<PlacedCamera> fixed_camera;

        std::optional<EnvironmentChoice::Kind> environment;
        bool adds_sun = false;
        float azimuth = 0;  // Of the camera that the built-in lights were set up for.
        bool lit = false;
        bool probed = false;
        std::shared_ptr<const Shapes> probed_moving;  // The moving shapes as the probes saw them, if they did.
        std::optional<float> metered;
        std::optional<double> ground;
        Digest focused_on;
        double focus = 0;
    };

    PlacedCamera film(const Snapshot& snapshot);
    void choose_light(Snapshot& snapshot, float azimuth);
    void light();
    void place_ground();
    void focus(const PlacedCamera& camera, bool placed_by_settings, const Monitor& monitor);
    void probe(const PlacedCamera& camera, const Monitor& monitor);
    void expose(const dvec3& camera, const Monitor& monitor);

    std::shared_ptr<Renderer> renderer_;
    std::shared_ptr<Environments> environments_;
    RenderScene scene_;
    Shot shot_;
    uint32_t frames_;
    Decided decided_;
    std::shared_ptr<const ProbeGrid> held_;
    bool edited_ = false;
    TextureFitter textures_;
    Warnings warnings_;
};

}  // namespace candela
