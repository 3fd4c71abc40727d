#pragma once

#include "scene/settings.h"
#include "scene/snapshot.h"

namespace candela {

// The camera that the settings describe: one of the scene's, one placed by hand, or one that frames the scene.
PlacedCamera choose_camera(const Snapshot& snapshot, const Settings& settings);

// Cameras at these azimuths and elevations, in degrees, that look at one point from one distance and all see the whole.
std::vector<PlacedCamera> orbit_cameras(const Shapes& shapes, const Settings& settings, std::span<const vec2> angles);

// Of the camera that frames the scene, in degrees.
vec2 framing_angles(const CameraSettings& wanted);

bool uses_scene_camera(const Snapshot& snapshot, const Settings& settings);

// The least Y of any vertex, in metres.
double lowest_point(const Shapes& shapes);

// Its own name, or else its node's.
const std::string& name_of(const PlacedCamera& camera);

}  // namespace candela
