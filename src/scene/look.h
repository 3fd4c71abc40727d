#pragma once

#include "core/fields.h"

namespace candela {

// How radiance is graded on its way to an sRGB picture.
struct Look {
    float exposure = 0;
    float bloom = 0.06f;
    float contrast = 1;
    float saturation = 1;
    float warmth = 0;
    float tint = 0;

    bool operator==(const Look&) const = default;
};

constexpr auto describe(Tag<Look> /*tag*/) {
    return std::tuple{
        field("exposure", &Look::exposure, Range{-16, 16}, "Stops that are added to the exposure."),
        field("bloom", &Look::bloom, Range{0, 1},
              "The share of the light above white that spreads into a glow, in the raster modes."),
        field("contrast", &Look::contrast, Range{0.25, 4}, "Multiplies each pixel's stops from middle grey."),
        field("saturation", &Look::saturation, Range{0, 4}, "0 is grey, and 1 leaves colours as they are."),
        field("warmth", &Look::warmth, Range{-2, 2}, "Stops of red over blue."),
        field("tint", &Look::tint, Range{-2, 2}, "Stops of magenta over green."),
    };
}

}  // namespace candela
