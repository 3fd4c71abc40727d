#pragma once

// The parts of a glTF file, each read into the Model that read_gltf() is building.

#include "io/gltf/document.h"
#include "io/texture_loader.h"
#include "scene/model.h"

namespace candela::gltf {

// Adds glTF's default material after the file's own. Only those in `used` get their images.
void read_materials(const Document& document, const std::vector<bool>& used, Model& model, TextureLoader& textures);

// The hierarchy with its skins, cameras and lights. It sizes the meshes and leaves them empty.
void read_nodes(const Document& document, Model& model);

// The meshes that are shown. It needs the nodes.
void read_meshes(const Document& document, Model& model);

// It needs all the rest.
void read_animations(const Document& document, Model& model);

}  // namespace candela::gltf
