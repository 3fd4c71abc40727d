#pragma once

#include "scene/model.h"

namespace candela {

// A channel's value at `time`. It holds its first value before it starts and its last after it ends.
std::vector<float> sample_channel(const Channel& channel, float time);

float duration(const Animation& animation);

// Those of the chosen animation. With no choice, those of the first, and of each later one that changes nothing which
// an earlier one plays. So a file's alternatives (walk, run) don't fight, and one animation for each object all play.
std::vector<const Channel*> playing_channels(const Model& model, std::optional<size_t> chosen);

// Until the last of those ends.
float playing_duration(const Model& model, std::optional<size_t> chosen);

}  // namespace candela
