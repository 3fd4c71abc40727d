#pragma once

#include "engine/data_channels.h"
#include "engine/denoiser.h"
#include "engine/stage.h"
#include "engine/still.h"

namespace candela {

// Makes stills one after another, and keeps its device, its environment and its denoiser between them. Its functions
// throw Failure.
class Photographer {
public:
    // What motion is measured back to.
    struct Earlier {
        Snapshot snapshot;
        std::optional<PlacedCamera> camera;  // With none, only a camera of the scene's has moved since.
    };

    struct Moment {
        Snapshot snapshot;
        double time = 0;
        std::optional<PlacedCamera> camera;  // In place of the one that the settings describe.
        float light_turn = 0;                // Degrees that the environment is turned further.
        Earlier earlier;
    };

    // `first` decides the framing, the light and the exposure of the stills that follow, whether or not it is taken.
    void begin(const Settings& settings, Colours colours, Moment first, std::optional<Shot::Samples> samples = {});

    // Of `first`, if no other moment is given.
    Still take(const std::optional<Moment>& moment, const Monitor& monitor);

private:
    // A stage, once it is needed.
    struct Set {
        std::shared_ptr<Renderer> renderer;
        std::unique_ptr<Stage> stage;
    };

    PlacedCamera show(Set& set, const Settings& settings, Shot::Purpose purpose, const std::optional<Moment>& moment,
                      const Monitor& monitor);
    Still take_on_device(const std::optional<Moment>& moment, const Monitor& monitor);
    void add_data(Still& still, const std::optional<Moment>& moment, const Monitor& monitor);

    Settings settings_;
    Colours colours_ = Colours::srgb;
    Moment first_;
    std::optional<Shot::Samples> samples_;
    Warnings warnings_;
    Set main_;
    Set data_;
    std::shared_ptr<Environments> environments_ = std::make_shared<Environments>();
    Denoiser denoiser_;
};

}  // namespace candela
