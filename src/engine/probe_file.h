#pragma once

// docs/formats.md describes the file.

#include <optional>
#include <string>
#include <string_view>

#include "core/digest.h"
#include "render/probe_grid.h"

namespace candela {

// `content` stands for all that the probes were baked from.
std::string encode_probes(const ProbeGrid& grid, const Digest& content);

// Empty where they were baked from other content, or are cut short or damaged. It fails where the bytes are not a
// probe file, or are one from a later release.
std::optional<ProbeGrid> decode_probes(std::string_view bytes, const Digest& content);

}  // namespace candela
