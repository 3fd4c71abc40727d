#pragma once

#include <vector>

#include "shading/scalar.h"

namespace candela {

namespace shading {

#include "render/overlay_text.h"

}  // namespace shading

// Flat triangles that are drawn over a picture, in order, whichever renderer made it.
struct Overlay {
    struct Batch {
        uint32_t vertex_count;
        vec2 low;  // The corners of the box that it is clipped to.
        vec2 high;
    };

    std::vector<shading::OverlayVertex> vertices;  // Three for each triangle.
    std::vector<Batch> batches;
};

}  // namespace candela
