#pragma once

#include <string>

#include "io/asset_finder.h"
#include "io/file.h"
#include "scene/model.h"

namespace candela {

// Reads a Wavefront OBJ file called `stem`, with its MTL libraries. It fails with the line and the cause.
Model read_obj(Bytes bytes, const std::string& stem, const AssetFinder& finder);

}  // namespace candela
