#pragma once

#include <memory>
#include <optional>

#include "io/gltf/accessor.h"

namespace draco {
class Mesh;
}

namespace candela::gltf {

// A primitive's KHR_draco_mesh_compression, decoded.
class DracoMesh {
public:
    DracoMesh(const Document& document, Json extension);
    DracoMesh(const DracoMesh&) = delete;
    DracoMesh& operator=(const DracoMesh&) = delete;
    ~DracoMesh();

    // Empty where this attribute is not among the compressed ones.
    [[nodiscard]] std::optional<Elements<float>> attribute(std::string_view name, const Json& accessor) const;
    [[nodiscard]] std::vector<uint32_t> indices() const;
    [[nodiscard]] size_t vertex_count() const;

private:
    Json extension_;
    std::unique_ptr<draco::Mesh> mesh_;
};

}  // namespace candela::gltf
