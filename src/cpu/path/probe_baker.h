#pragma once

#include "render/renderer.h"

namespace candela {

// Places probes for a shot's view and settings, and traces the light around them.
ProbeGrid bake_probes(const RenderScene& scene, Shot shot, const Monitor& monitor);

}  // namespace candela
