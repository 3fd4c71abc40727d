#pragma once

// The lines on the ground. They are cut where something hides them, by rays, and so are the same in every mode.

#include "cpu/queries.h"
#include "runtime/edit/viewport.h"

namespace candela {

struct GridLine {
    Segment segment;
    Rgba8 colour;
};

// Around `target`. One ray is cast for about each `points_per_ray` of their length in the view.
std::vector<GridLine> visible_grid(const Viewport& viewport, const dvec3& target, Queries& queries,
                                   double points_per_ray);

// Its plain lines are dark over a light picture.
void draw_grid(Drawing& drawing, const Viewport& viewport, std::span<const GridLine> grid,
               std::span<const Rgba8> picture);

}  // namespace candela
