#pragma once

#include "scene/settings.h"
#include "scene/snapshot.h"

namespace candela {

// The camera that the settings describe: one of the scene's, one placed by hand, or one that frames the scene.
PlacedCamera choose_camera(const Snapshot& snapshot, const Settings& settings);

bool uses_scene_camera(const Snapshot& snapshot, const Settings& settings);

// The least Y of any vertex, in metres.
double lowest_point(const Shapes& shapes);

// Its own name, or else its node's.
const std::string& name_of(const PlacedCamera& camera);

}  // namespace candela
