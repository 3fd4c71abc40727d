#pragma once

// The channels of a picture other than its colour. docs/data.md describes them.

#include <map>

#include "render/renderer.h"
#include "scene/scene.h"

namespace candela {

// What motion is measured over, where no frame rate is given.
constexpr float usual_frame_seconds = 1.0f / 30;

// A scene and its camera at one moment.
struct Filmed {
    const Shapes& shapes;
    const PlacedCamera& camera;
};

// From a film of Shot::Purpose::data, or of depth if only that is wanted. Motion is from `now` back to `before`.
std::map<OutputChannel, Image<vec4>> make_data(const Film& film, Channels wanted, const Filmed* now,
                                               const Filmed* before);

// A channel as an 8-bit picture.
Image<Rgba8> data_as_picture(OutputChannel channel, const Image<vec4>& values);

// The names of a scene's objects and materials by their ids, as JSON.
std::string describe_ids(const Scene& scene);

}  // namespace candela
