#pragma once

#include "engine/denoiser.h"
#include "engine/stage.h"
#include "engine/still.h"

namespace candela {

// Makes stills one after another, and keeps its device and its denoiser between them. Its functions throw Failure.
class Photographer {
public:
    struct Moment {
        Snapshot snapshot;
        double time = 0;
        std::optional<PlacedCamera> camera;  // In place of the one that the settings describe.
        float light_turn = 0;                // Degrees that the environment is turned further.
    };

    // `first` decides the framing, the light and the exposure of the stills that follow, whether or not it is taken.
    void begin(const Settings& settings, Colours colours, Moment first);

    // Of `first`, if no other moment is given.
    Still take(const std::optional<Moment>& moment, const Monitor& monitor);

private:
    Still take_on_device(const std::optional<Moment>& moment, const Monitor& monitor);
    void show(const Moment& moment, const Monitor& monitor);

    Settings settings_;
    Shot::Purpose purpose_ = Shot::Purpose::picture;
    Moment first_;
    Warnings warnings_;
    std::shared_ptr<Renderer> renderer_;
    std::unique_ptr<Stage> stage_;
    Denoiser denoiser_;
};

}  // namespace candela
