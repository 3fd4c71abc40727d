#pragma once

#include "core/fields.h"

namespace candela {

// Changes to the environment and the suns.
struct Lighting {
    float rotation = 0;
    float strength = 1;
    float blur = 0;
    std::optional<float> sun_size;

    bool operator==(const Lighting&) const = default;
};

constexpr auto describe(Tag<Lighting> /*tag*/) {
    return std::tuple{
        field("rotation", &Lighting::rotation, Range{-360, 360},
              "Degrees by which the environment is turned, from +Z toward +X."),
        field("strength", &Lighting::strength, Range{0, 1000}, "Multiplies the environment's radiance."),
        field("blur", &Lighting::blur, Range{0, 45},
              "Degrees by which an environment map is blurred as the background. Its light stays sharp."),
        field("sun_size", &Lighting::sun_size, Range{0, 90},
              "Degrees across each sun. Auto is 0.53 under sky, and else a point."),
    };
}

// A level plane that shows nothing but the shadows on it.
struct Ground {
    bool shadows = false;
    std::optional<double> height;

    bool operator==(const Ground&) const = default;
};

constexpr auto describe(Tag<Ground> /*tag*/) {
    return std::tuple{
        field("shadows", &Ground::shadows, "Whether an unseen ground catches shadows, in path mode."),
        field("height", &Ground::height, Range{-1e15, 1e15}, "Its Y in metres. Auto is the model's lowest point."),
    };
}

}  // namespace candela
