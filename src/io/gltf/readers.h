#pragma once

// The parts of a glTF file, each read into the Model that read_gltf() is building.

#include "io/gltf/document.h"
#include "io/mesh/draft.h"
#include "io/texture_loader.h"

namespace candela::gltf {

// The numbers of the two UV sets that are read for a material's primitives: 0 and 1, unless it uses later ones.
std::array<size_t, 2> uv_sets_of(const Json& material);

// Adds glTF's default material after the file's own. Only those in `used` get their images.
void read_materials(const std::shared_ptr<const Document>& document, const std::vector<bool>& used, Model& model,
                    TextureLoader& textures);

// The hierarchy with its skins, cameras and lights. It sizes the meshes and leaves them empty.
void read_nodes(const Document& document, std::string_view scene, Model& model);

// The meshes that are shown. It needs the nodes.
void read_meshes(const Document& document, Draft& draft);

// It needs all the rest.
void read_animations(const Document& document, Model& model);

}  // namespace candela::gltf
