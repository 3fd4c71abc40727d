#pragma once

#include "engine/live_view.h"
#include "engine/open_model.h"

namespace candela::player {

// What the viewer's panel shows and changes.
struct ViewerState {
    LiveView::Request request;
    std::shared_ptr<Subject> subject;
    ModelInstance model;  // Where the subject is one model. Otherwise its `model` is null.
    float time = 0;
    float duration = 0;
    std::vector<Placed<ReflectionProbe>> reflection_probes;  // Besides the scene's own.
    LiveView::Frame frame;                                   // The last one that was finished.

    std::filesystem::path path;
    bool playing = false;
    bool shows_panel = true;

    // Work that is taking a while. A share below 0 is not known.
    std::string busy_with;
    double share_done = -1;

    // Each stays until its cause is gone.
    std::string model_error;
    std::string frame_error;
    std::string shader_error;
    std::string setting_error;

    // What the panel asks the viewer to do.
    std::optional<std::filesystem::path> to_open;
    bool to_frame = false;
    bool to_follow = false;  // The settings' camera.
    bool to_copy_camera = false;
};

}  // namespace candela::player
