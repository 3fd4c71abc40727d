#pragma once

#include "render/renderer.h"

namespace candela {

// The exposure, in EV, at which a white matte would show as white under the light that falls on what the shot sees.
// It is 0 where no light falls.
float meter_exposure(Renderer& renderer, const RenderScene& scene, Shot shot, const Monitor& monitor);

}  // namespace candela
