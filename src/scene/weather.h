#pragma once

#include "core/fields.h"

namespace candela {

struct Clouds {
    float coverage = 0;
    float density = 1;
    float height = 1500;
    float thickness = 1000;
    float cirrus = 0;
    vec2 wind{10, 0};

    [[nodiscard]] bool any() const { return coverage > 0 || cirrus > 0; }
    bool operator==(const Clouds&) const = default;
};

constexpr auto describe(Tag<Clouds> /*tag*/) {
    return std::tuple{
        field("coverage", &Clouds::coverage, Range{0, 1}, "How much of the sky they cover."),
        field("density", &Clouds::density, Range{0, 10}, "1 is fair-weather cumulus, and more is darker."),
        field("height", &Clouds::height, Range{0, 8000}, "Of their base, in metres."),
        field("thickness", &Clouds::thickness, Range{10, 5000}, "Of their layer, in metres."),
        field("cirrus", &Clouds::cirrus, Range{0, 1}, "How much of the sky has thin streaks, far above them."),
        field("wind", &Clouds::wind, Range{-1000, 1000}, "Metres a second along X and Z."),
    };
}

struct Fog {
    float density = 0;
    double base = 0;
    float height = 20;
    vec3 colour{0.9f};

    bool operator==(const Fog&) const = default;
};

constexpr auto describe(Tag<Fog> /*tag*/) {
    return std::tuple{
        field("density", &Fog::density, Range{0, 1000},
              "The share of light that a metre of it scatters at its base, in the raster modes."),
        field("base", &Fog::base, Range{-1e15, 1e15}, "The Y at which it has that density, in metres."),
        field("height", &Fog::height, Range{0.001, 1e9}, "The metres of rise over which it thins to 37%."),
        field("colour", &Fog::colour, Range{0, 1, Range::Of::colour},
              "The share of scattered light that it doesn't absorb."),
    };
}

}  // namespace candela
