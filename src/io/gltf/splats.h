#pragma once

// KHR_gaussian_splatting. A splat becomes soft cards in the planes of its axes, so that every mode can draw it.

#include "io/gltf/accessor.h"
#include "io/mesh/draft.h"
#include "io/texture_loader.h"

namespace candela::gltf {

// Turns a piece's points into cards. `attribute` reads one of the primitive's by its name.
void spread_splats(Piece& piece, const Json& primitive,
                   const std::function<Elements<float>(std::string_view)>& attribute);

// The pieces that are splats get one unlit material, whose alpha falls off as a Gaussian does.
void give_splats_material(Draft& draft, TextureLoader& textures);

}  // namespace candela::gltf
