#pragma once

#include "player/viewer_state.h"

namespace candela::player {

// The viewer's overlay: its panel, and a note of progress and faults that shows even while the panel is hidden.
class Panel {
public:
    void draw(ViewerState& state);

private:
    void pick_model(ViewerState& state);
    void list_folder(const std::filesystem::path& folder);

    std::filesystem::path folder_;
    std::vector<std::filesystem::directory_entry> entries_;
    std::string typed_path_;
};

}  // namespace candela::player
