#include "io/mesh/draft.h"

#include "core/limits.h"
#include "core/parallel.h"
#include "core/profile.h"
#include "io/mesh/strokes.h"
#include "io/mesh/tangents.h"

namespace candela {
namespace {

// Z turns to Y about the X axis, so that a model's front, -Y, comes to face +Z.
dmat3 y_from(Axis up) {
    const std::array<dmat3, 6> turns{{{0, 1, 0, -1, 0, 0, 0, 0, 1},
                                      {1, 0, 0, 0, 1, 0, 0, 0, 1},
                                      {1, 0, 0, 0, 0, -1, 0, 1, 0},
                                      {0, -1, 0, 1, 0, 0, 0, 0, 1},
                                      {1, 0, 0, 0, -1, 0, 0, 0, -1},
                                      {1, 0, 0, 0, 0, 1, 0, -1, 0}}};
    return turns[static_cast<size_t>(up)];
}

void check_instances(const Model& model) {
    size_t instances = 0;
    for (const NodeId id : model.shown) {
        const Node& node = model.nodes[id];
        if (node.mesh)
            instances += std::max<size_t>(node.instances.size(), 1) * model.meshes[node.mesh].primitives.size();
        if (instances > limits::instances) fail("nodes: the limit is {} instances of primitives", limits::instances);
    }
}

// The size of a model at rest, in metres, and how much larger than in the file each piece is at most.
struct Sizes {
    double radius = 0;
    std::vector<double> stretches;
};

Sizes measure(const Draft& draft) {
    const Model& model = draft.model;
    std::vector<WorldBounds> mesh_bounds(model.meshes.size());
    for (const Draft::Use& use : draft.uses) {
        const Piece& piece = draft.pieces[use.piece];
        const dmat4 mesh_from_piece = Transform{.translation = piece.origin}.matrix();
        mesh_bounds[use.mesh.index()].add(transform_bounds(mesh_from_piece, piece.geometry.bounds));
    }
    std::vector<dmat4> matrices(model.nodes.size());
    for (const NodeId id : model.order) {
        const Node& node = model.nodes[id];
        matrices[id.index()] = (node.parent ? matrices[node.parent.index()] : model.model_from_file) *
                               (node.matrix ? *node.matrix : model.rest.nodes[id.index()].transform.matrix());
    }

    WorldBounds all;
    std::vector<double> mesh_stretches(model.meshes.size());
    for (const NodeId id : model.shown) {
        const Node& node = model.nodes[id];
        const auto add = [&](const dmat4& matrix) {
            if (!node.mesh || !is_finite(matrix)) return;
            all.add(transform_bounds(matrix, mesh_bounds[node.mesh.index()]));
            double& most = mesh_stretches[node.mesh.index()];
            most = std::max({most, glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])});
        };
        if (node.instances.empty()) add(matrices[id.index()]);
        for (const Transform& instance : node.instances) add(matrices[id.index()] * instance.matrix());
    }
    Sizes sizes{all.radius(), std::vector<double>(draft.pieces.size())};
    for (const Draft::Use& use : draft.uses)
        sizes.stretches[use.piece] = std::max(sizes.stretches[use.piece], mesh_stretches[use.mesh.index()]);
    return sizes;
}

// Moves the origin of a piece that lies many times the model's `radius` from it. Neighbours mostly get the same one.
void bring_near(Piece& piece, double radius) {
    Geometry& geometry = piece.geometry;
    const dvec3 centre = geometry.bounds.centre();
    if (!(radius > 0) || !(glm::length(centre) > 32 * radius) || !geometry.influences.empty()) return;
    const double step = std::exp2(std::ceil(std::log2(4 * radius)));
    const vec3 shift = glm::round(centre / step) * step;
    if (!is_place(shift)) return;
    for (Vertex& vertex : geometry.vertices) vertex.position -= shift;
    geometry.bounds = {geometry.bounds.low - shift, geometry.bounds.high - shift};
    piece.origin += shift;
}

// For each piece, the UV set that its tangents are to follow, if any material needs them.
std::vector<std::optional<uint32_t>> tangent_sets(Draft& draft) {
    std::vector<std::optional<uint32_t>> sets(draft.pieces.size());
    for (const Draft::Use& use : draft.uses) {
        const auto ask = [&](MaterialId id) {
            if (!id || sets[use.piece]) return;
            const Material& material = draft.model.rest.materials[id];
            for (const Slot slot : {Slot::anisotropy, Slot::coat_normal, Slot::normal}) {
                if (material.texture(slot).image || (slot == Slot::anisotropy && material.anisotropy > 0))
                    sets[use.piece] = material.texture(slot).uv_set;
            }
        };
        ask(draft.primitive(use).material);
        std::ranges::for_each(draft.primitive(use).variant_materials, ask);
    }
    return sets;
}

}  // namespace

NodeId Draft::add_node(Node node, const Transform& transform) {
    const NodeId id = model.nodes.add(std::move(node));
    model.rest.nodes.push_back({.transform = transform});
    model.order.push_back(id);
    model.shown.push_back(id);
    return id;
}

void Draft::add_primitive(Id<Mesh> mesh, size_t piece, Primitive primitive) {
    uses.push_back({piece, mesh, model.meshes[mesh].primitives.size()});
    model.meshes[mesh].primitives.push_back(std::move(primitive));
}

void Draft::add_whole(std::string name, Piece piece, MaterialId material) {
    const Id<Mesh> mesh = model.meshes.add({});
    add_primitive(mesh, pieces.size(), {.material = material});
    pieces.push_back(std::move(piece));
    add_node({.name = std::move(name), .mesh = mesh});
}

Model finish_draft(Draft draft, const LoadOptions& options) {
    const Zone zone("finish meshes");
    check_instances(draft.model);
    draft.model.model_from_file = y_from(options.up.value_or(draft.up)) * draft.unit;
    parallel_for(draft.pieces.size(), [&](size_t i) {
        Piece& piece = draft.pieces[i];
        piece.is_thin() ? finish_strokes(piece) : piece.geometry.finish();
    });

    const Sizes sizes = measure(draft);
    const StrokeStyle style = choose_stroke_style(draft.pieces, sizes.radius, options.line_width);
    give_strokes_materials(draft);
    const std::vector<std::optional<uint32_t>> sets = tangent_sets(draft);
    std::vector<std::shared_ptr<const Geometry>> geometries(draft.pieces.size());
    parallel_for(draft.pieces.size(), [&](size_t i) {
        Piece& piece = draft.pieces[i];
        const double stretch = sizes.stretches[i] > 0 ? sizes.stretches[i] : 1;
        bring_near(piece, sizes.radius / stretch);
        if (piece.is_thin()) {
            thicken(piece, style, stretch);
        } else if (const std::optional<uint32_t> set = sets[i]) {
            add_tangents(piece.geometry, *set);
        }
        geometries[i] = std::make_shared<const Geometry>(std::move(piece.geometry));
    });
    for (const Draft::Use& use : draft.uses) {
        draft.primitive(use).geometry = geometries[use.piece];
        draft.primitive(use).origin = draft.pieces[use.piece].origin;
    }
    return std::move(draft.model);
}

Material plain_material(bool coloured) {
    return {.name = "default",
            .base_colour = vec4(vec3(coloured ? 1 : 0.6f), 1),
            .metallic = 0,
            .roughness = 0.5f,
            .double_sided = true};
}

}  // namespace candela
