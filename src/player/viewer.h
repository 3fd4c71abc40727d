#pragma once

#include "engine/open_model.h"
#include "scene/settings.h"

namespace candela::player {

struct ViewerOptions {
    std::filesystem::path shaders;                     // A folder of sources to reload from, or empty.
    std::function<void(const std::string&)> say;       // What a person asked to be told.
    std::function<void(const std::string&)> complain;  // Faults that the viewer goes on past.
};

// Shows a model in a window, until that is closed.
Result<> view(const ModelRequest& model, const Settings& settings, const ViewerOptions& options);

}  // namespace candela::player
