#pragma once

// One path-traced picture whose samples several machines share. docs/farms.md gives the format of a part.

#include "engine/batch/inputs.h"
#include "engine/open_model.h"

namespace candela {

// The samples that a shard takes. It fails where the settings' can't be shared.
Result<Shot::Samples> samples_of(Shard shard, const Settings& settings);

// `still` is a shard's, with Colours::film, of a model that `request` opened.
Result<> save_part(const std::filesystem::path& path, const Still& still, Shard shard, const ModelRequest& request,
                   const Provenance& model, const Settings& settings);

// Joins all the parts of one picture, denoises that, and saves it. It names each part that is missing or doesn't
// belong.
Result<Still> merge_parts(std::span<const std::filesystem::path> parts, const std::filesystem::path& output,
                          const Monitor& monitor = {});

}  // namespace candela
