#pragma once

#include "cpu/queries.h"
#include "runtime/input_frame.h"
#include "scene/scene.h"

namespace candela {

// Turns an entity with a Walker, tilts the cameras under it, and sets its velocity as the player asks.
void steer(Scene& scene, Entity entity, const InputFrame& input);

// Moves it on for a while, among the objects that `blocks` takes.
void walk(Scene& scene, Entity entity, double seconds, Queries& queries, const Queries::Filter& blocks);

}  // namespace candela
