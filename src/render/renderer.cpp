#include "render/renderer.h"

#include <algorithm>

namespace candela {

void FrameReport::sum_passes() {
    for (const PassTime& pass : std::exchange(passes, {})) {
        const auto found = std::ranges::find(passes, pass.name, &PassTime::name);
        PassTime& sum = found != passes.end() ? *found : passes.emplace_back(pass.name);
        sum.milliseconds += pass.milliseconds;
        sum.host_ms += pass.host_ms;
        sum.draws += pass.draws;
        sum.triangles += pass.triangles;
    }
    double start_ms = 0;
    for (PassTime& pass : passes) pass.start_ms = std::exchange(start_ms, start_ms + pass.milliseconds);
}

}  // namespace candela
