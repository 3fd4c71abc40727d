#pragma once

#include "scene/model.h"

namespace candela {

// A channel's value at `time`. It holds its first value before it starts and its last after it ends.
std::vector<float> sample_channel(const Channel& channel, float time);

float duration(const Animation& animation);

// Plays the first animation, and each later one that changes nothing which an earlier one plays.
// So a file's alternatives (walk, run) don't fight, and one animation for each object all play.
Pose pose_at(const Model& model, float time);

}  // namespace candela
