#pragma once

// MTL, FBX and COLLADA keep an image for each quantity, and a Material packs them as glTF does.

#include <optional>

#include "io/texture_loader.h"

namespace candela {

struct Map {
    ImageSource image;
    Texture texture;             // Its placement, with no image.
    float strength = 1;          // Of a bump map.
    std::optional<int> channel;  // That holds a quantity with one value.
    bool inverted = false;       // It holds transparency for alpha, or gloss for roughness.
};

struct Maps {
    std::optional<Map> colour;
    std::optional<Map> alpha;
    std::optional<Map> emission;
    std::optional<Map> roughness;
    std::optional<Map> metal;
    std::optional<Map> bump;  // Heights or normals.
};

// Asks for a material's images. It sets the factors that a map stands in for, and the alpha mode.
void add_maps(const Maps& maps, MaterialId id, Material& material, TextureLoader& textures);

// Blender writes a Phong exponent of 1000 (1 - roughness)^2, and most other programs' suit that too.
inline float roughness_from_exponent(float exponent) { return 1 - std::sqrt(std::clamp(exponent / 1000, 0.0f, 1.0f)); }

}  // namespace candela
