#pragma once

#include "render/renderer.h"

namespace candela {

// The probes for a shot: from its probe file or the cache, if they were baked from the same scene, and else baked now
// and kept there.
ProbeGrid find_probes(const RenderScene& scene, const Shot& shot, const Monitor& monitor);

}  // namespace candela
