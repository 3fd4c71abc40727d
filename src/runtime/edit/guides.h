#pragma once

// What shows of the entities that have no surface.

#include "runtime/edit/editor.h"
#include "runtime/edit/viewport.h"

namespace candela {

// An icon for each light, camera, volume and walker that is in view.
std::vector<Drawing::Icon> icons_in(const Scene& scene, const Viewport& viewport);

// Those, with the shapes of volumes, and those of the selected lights, cameras and walkers.
void draw_guides(Drawing& drawing, Editor& editor, const Viewport& viewport);

}  // namespace candela
