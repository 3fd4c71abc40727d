#pragma once

#include "engine/stage.h"
#include "render/lent_picture.h"

namespace candela {

// Paints a line around some shapes in a picture that any renderer made. The CPU's rasteriser finds where they are.
class Outliner {
public:
    // `width` is in pixels. A `coarse` one is found at half the resolution. It keeps the line for as long as nothing
    // but the picture changes.
    void paint(const LentPicture& picture, const Snapshot& shapes, const PlacedCamera& camera, int width, bool coarse,
               const Monitor& monitor);

private:
    struct Seen {
        Snapshot shapes;
        PlacedCamera camera;
        uvec2 size{0};
        int width = 0;
        uint32_t step = 1;

        bool operator==(const Seen&) const = default;
    };

    void find_line(const Seen& seen, const Monitor& monitor);

    std::unique_ptr<Stage> stage_;
    Seen seen_;
    std::vector<uvec2> line_;
};

}  // namespace candela
