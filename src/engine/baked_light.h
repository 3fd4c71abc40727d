#pragma once

// The indirect light that a scene is played under. These throw Failure.

#include "engine/open_model.h"
#include "render/renderer.h"

namespace candela {

// Of all in the snapshot.
ProbeGrid bake_light(const Snapshot& snapshot, double time, const Settings& settings, const Monitor& monitor);

// Of what doesn't move, as the scene begins.
ProbeGrid bake_light(const Subject& subject, const Settings& settings, const Monitor& monitor);

// It is tied to the content of the scene's files, and so serves on any machine.
void save_light(const std::filesystem::path& scene, const Subject& subject, const ProbeGrid& light);

// What save_light() left beside the scene, unless any of its files has changed since.
std::optional<ProbeGrid> load_light(const std::filesystem::path& scene, const Subject& subject);

}  // namespace candela
