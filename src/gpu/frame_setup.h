#pragma once

#include "gpu/records.h"
#include "render/renderer.h"

namespace candela::gpu {

// Fills in all of a frame that follows from a shot and its switches: the camera, the sizes, and which effects are on.
// `frame` comes with the scene's part, and gets no addresses.
void set_up_frame(FrameRecord& frame, const RenderScene& scene, const Shot& shot,
                  const RasterSwitches<Chosen>& switches);

// Gives the frame a camera, whose depths are cut down to the scene's.
void aim_frame(FrameRecord& frame, const View& view, const Bounds& bounds);

// The least and greatest depth of a box along a view's axis.
vec2 depth_range(const View& view, const Bounds& bounds);

}  // namespace candela::gpu
