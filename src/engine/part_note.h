#pragma once

// What a part of a picture says of itself. docs/farms.md gives the format.

#include <string>

#include "scene/settings.h"
#include "shading/scalar.h"

namespace candela {

struct PartNote {
    std::string picture;  // The same for all the parts of one.
    size_t shard = 0;
    size_t shards = 0;
    size_t samples = 0;
    bool transparent = false;
    float exposure = 0;
    shading::Display display{};
};

std::string encode_part_note(const PartNote& note);

// It fails with the cause.
PartNote decode_part_note(std::string_view text);

}  // namespace candela
