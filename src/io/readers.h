#pragma once

// One reader for each format of model. Each fails with the place in the file and the cause.

#include "io/asset_finder.h"
#include "io/mesh/draft.h"
#include "io/texture_loader.h"

namespace candela {

struct Reading {
    Bytes bytes;
    std::string stem;  // Of the file's name.
    const LoadOptions& options;
    const AssetFinder& finder;
    TextureLoader& textures;  // It loads them after the reader has returned.
};

Draft read_gltf(const Reading& reading);
Draft read_obj(const Reading& reading);
Draft read_stl(const Reading& reading);
Draft read_ply(const Reading& reading);
Draft read_3mf(const Reading& reading);
Draft read_fbx(const Reading& reading);
Draft read_collada(const Reading& reading);

}  // namespace candela
