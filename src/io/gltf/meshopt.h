#pragma once

#include <vector>

#include "io/file.h"
#include "io/json.h"

namespace candela::gltf {

// The content of a buffer view that has a meshopt compression `extension`.
std::vector<unsigned char> decode_meshopt(const Json& extension, Bytes packed);

}  // namespace candela::gltf
