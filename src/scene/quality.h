#pragma once

#include "scene/settings.h"

namespace candela {

template <class T>
using Chosen = T;

// The settings that `quality` chooses where they are auto.
struct QualityLevel {
    float noise;
    uint32_t max_samples;
    uint32_t raster_samples;  // Of a still.
    RasterSwitches<Chosen> raster;

    // At which a path tracer in a window stops.
    [[nodiscard]] uint32_t live_samples() const { return 16 * max_samples; }
};

QualityLevel quality_level(const Settings& settings);

}  // namespace candela
