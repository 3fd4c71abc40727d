#include "io/gltf/draco.h"

#include <draco/compression/decode.h>

namespace candela::gltf {

DracoMesh::DracoMesh(const Document& document, Json extension) : extension_(std::move(extension)) {
    const std::string_view packed = as_text(document.view(extension_["bufferView"]).bytes);
    draco::DecoderBuffer buffer;
    buffer.Init(packed.data(), packed.size());
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) extension_.refuse("the Draco data is broken: {}", decoded.status().error_msg_string());
    mesh_ = std::move(decoded).value();
}

DracoMesh::~DracoMesh() = default;

std::optional<Elements<float>> DracoMesh::attribute(std::string_view name, const Json& accessor) const {
    const Json id = extension_["attributes"][name];
    if (!id) return std::nullopt;
    const draco::PointAttribute* source = mesh_->GetAttributeByUniqueId(static_cast<uint32_t>(id.whole()));
    if (source == nullptr || source->num_components() == 0) id.refuse("the Draco data has no such attribute");

    Elements<float> elements{.width = source->num_components()};
    elements.values.resize(elements.width * mesh_->num_points());
    for (uint32_t i = 0; i < mesh_->num_points(); ++i) {
        const draco::AttributeValueIndex index = source->mapped_index(draco::PointIndex(i));
        if (index.value() >= source->size() || !source->ConvertValue(index, &elements.values[i * elements.width])) {
            id.refuse("the Draco data is broken");
        }
    }
    // Draco has already scaled the integers that it knows to be normalised.
    if (source->data_type() != draco::DT_FLOAT32 && !source->normalized()) {
        const float unit = unit_of(accessor);
        for (float& value : elements.values) value *= unit;
    }
    return elements;
}

std::vector<uint32_t> DracoMesh::indices() const {
    std::vector<uint32_t> indices;
    indices.reserve(size_t{mesh_->num_faces()} * 3);
    for (uint32_t i = 0; i < mesh_->num_faces(); ++i) {
        for (const draco::PointIndex corner : mesh_->face(draco::FaceIndex(i))) indices.push_back(corner.value());
    }
    return indices;
}

size_t DracoMesh::vertex_count() const { return mesh_->num_points(); }

}  // namespace candela::gltf
