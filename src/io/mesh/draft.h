#pragma once

#include "io/load_options.h"
#include "scene/model.h"

namespace candela {

// A geometry as a file gives it: triangles, or else lines, or else points.
struct Piece {
    [[nodiscard]] bool is_thin() const { return !lines.empty() || !points.empty(); }

    Geometry geometry;
    std::vector<uvec2> lines;
    std::vector<uint32_t> points;
    dvec3 origin{0};
    bool is_splats = false;  // Its triangles stand for Gaussians.
};

// What a reader makes of a file. The model's primitives have no geometry yet.
struct Draft {
    struct Use {
        size_t piece;
        Id<Mesh> mesh;
        size_t primitive;
    };

    // It is shown. Its parent must be there already.
    NodeId add_node(Node node, const Transform& transform = {});
    void add_primitive(Id<Mesh> mesh, size_t piece, Primitive primitive);
    // As a node of its own.
    void add_whole(std::string name, Piece piece, MaterialId material);

    Primitive& primitive(const Use& use) { return model.meshes[use.mesh].primitives[use.primitive]; }

    Model model;
    std::vector<Piece> pieces;
    std::vector<Use> uses;
    Axis up = Axis::y;
    double unit = 1;  // In metres.
};

// Does what every format needs: it stands the model up, keeps its floats small, gives points and lines a width, mends
// stray values, and adds tangents. The materials must have their images.
Model finish_draft(Draft draft, const LoadOptions& options);

// What a face has where no material is named: double-sided, and grey unless something else colours it.
Material plain_material(bool coloured);

}  // namespace candela
