#pragma once

// Points and lines become small solids, so that every mode draws, shadows and animates them as it does any mesh.

#include "io/mesh/draft.h"

namespace candela {

struct StrokeStyle {
    double point_radius;  // In metres.
    double line_radius;
    bool crowded;  // There are so many points that each gets the fewest triangles.
};

// What Geometry::finish() does for triangles.
void finish_strokes(Piece& piece);

// `radius` is the model's. It fails where the solids would not fit in memory.
StrokeStyle choose_stroke_style(std::span<const Piece> pieces, double radius, std::optional<double> width);

// They get double-sided copies of their materials, which are unlit where they have no normals, as glTF asks.
void give_strokes_materials(Draft& draft);

// A line becomes a prism, a point with a normal a disc, and any other a ball. A unit of the piece is `stretch` metres.
void thicken(Piece& piece, const StrokeStyle& style, double stretch);

}  // namespace candela
