#pragma once

#include "io/asset_finder.h"
#include "io/file.h"
#include "scene/model.h"

namespace candela {

// Reads glTF 2.0, as JSON or as GLB. It fails with the JSON path and the cause.
Model read_gltf(Bytes file, const AssetFinder& finder);

}  // namespace candela
