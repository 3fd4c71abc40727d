#pragma once

// MTL keeps an image for each quantity, and a Material packs them as glTF does.

#include <optional>

#include "io/obj/lines.h"
#include "io/texture_loader.h"

namespace candela::obj {

struct Map {
    std::filesystem::path path;
    Texture texture;     // Its placement, with no image.
    float strength = 1;  // Of a bump map.
};

// Takes the options from the front of a map statement, and leaves its file name.
Map take_map_options(Words& words);

TextureLoader::Source colour_with_alpha(const std::optional<Map>& colour, const Map& alpha);
TextureLoader::Source roughness_with_metal(const std::optional<Map>& roughness, const std::optional<Map>& metal);

// A grey image holds heights, and any other already holds normals.
TextureLoader::Source normals_from_bump(const Map& bump);

}  // namespace candela::obj
