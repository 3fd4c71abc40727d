#include <algorithm>
#include <unordered_map>

#include "core/memory.h"
#include "core/parallel.h"
#include "io/gltf/draco.h"
#include "io/gltf/readers.h"
#include "io/gltf/splats.h"

namespace candela::gltf {
namespace {

enum PrimitiveMode : uint8_t {
    point_list,
    line_list,
    line_loop,
    line_strip,
    triangle_list,
    triangle_strip,
    triangle_fan
};

void assemble(const std::vector<uint32_t>& indices, size_t mode, Piece& piece) {
    if (mode == point_list) {
        piece.points = indices;
    } else if (mode < triangle_list) {
        const size_t ends = indices.size() + (mode == line_loop && indices.size() > 2 ? 1 : 0);
        for (size_t i = 0; i + 1 < ends; i += mode == line_list ? 2 : 1)
            piece.lines.emplace_back(indices[i], indices[(i + 1) % indices.size()]);
    } else {
        const size_t step = mode == triangle_list ? 3 : 1;
        piece.geometry.triangles.reserve(indices.size() / step);
        for (size_t i = 0; i + 2 < indices.size(); i += step) {
            const size_t odd = mode == triangle_strip ? i % 2 : 0;
            const uvec3 t(indices[mode == triangle_fan ? 0 : i], indices[i + 1 + odd], indices[i + 2 - odd]);
            if (t.x != t.y && t.y != t.z && t.z != t.x) piece.geometry.triangles.push_back(t);
        }
    }
}

class GeometryReader {
public:
    GeometryReader(const Document& document, const Json& primitive) : document_(document), primitive_(primitive) {
        if (const Json extension = primitive.extension("KHR_draco_mesh_compression"))
            draco_.emplace(document, extension);
    }

    Piece read(const std::array<size_t, 2>& uv_sets) {
        const size_t mode =
            primitive_["mode"] ? primitive_["mode"].index(triangle_fan + 1, "modes") : size_t{triangle_list};
        assemble(read_indices(), draco_ ? size_t{triangle_list} : mode, piece_);
        const Elements<float> positions = attribute("POSITION");
        geometry_.vertices.resize(wanted_.size());
        fill(geometry_.vertices, &Vertex::position, positions);
        const Elements<float> normals = attribute("NORMAL");
        fill(geometry_.vertices, &Vertex::normal, normals);
        fill(geometry_.vertices, &Vertex::uv, attribute(formatted("TEXCOORD_{}", uv_sets[0])));

        // glTF says to ignore the tangents of a mesh that has no normals.
        if (!normals.values.empty()) fill(geometry_.extras, &VertexExtra::tangent, attribute("TANGENT"));
        fill(geometry_.extras, &VertexExtra::colour, attribute("COLOR_0"));
        fill(geometry_.extras, &VertexExtra::uv, attribute(formatted("TEXCOORD_{}", uv_sets[1])));

        read_influences();
        for (const Json& target : primitive_["targets"].items()) read_morph_target(target, uv_sets);
        if (!piece_.points.empty() && primitive_.extension("KHR_gaussian_splatting"))
            spread_splats(piece_, primitive_, [this](std::string_view name) { return attribute(name); });
        return std::move(piece_);
    }

private:
    [[nodiscard]] Elements<float> attribute(std::string_view name) const {
        const Json index = primitive_["attributes"][name];
        if (!index) return {};
        std::optional<Elements<float>> packed =
            draco_ ? draco_->attribute(name, document_.accessor(index)) : std::nullopt;
        return packed ? std::move(*packed) : read_floats(document_, index, wanted_);
    }

    template <class Owner, class Value>
    void fill(std::vector<Owner>& owners, Value Owner::* member, const Elements<float>& elements) const {
        if (elements.values.empty()) return;
        owners.resize(geometry_.vertices.size());
        for (size_t i = 0; i < owners.size(); ++i) owners[i].*member = elements.get(i, owners[i].*member);
    }

    // Many primitives may share one long list of vertices. Then each keeps only those that it uses.
    std::vector<uint32_t> read_indices() {
        const Json positions = primitive_["attributes"]["POSITION"];
        wanted_.count = draco_ ? draco_->vertex_count() : document_.count_of(positions);
        if (!draco_) check_backing(document_, positions);
        if (!draco_ && !primitive_["indices"])
            return {std::from_range, std::views::iota(0u, static_cast<uint32_t>(wanted_.count))};

        std::vector<uint32_t> indices =
            draco_ ? draco_->indices() : read_integers(document_, primitive_["indices"]).values;
        if (indices.empty()) {
            wanted_.count = 0;
            return indices;
        }
        const auto [low, high] = std::ranges::minmax(indices);
        if (high >= wanted_.count)
            primitive_["indices"].refuse("index {} is past the {} vertices", high, wanted_.count);
        const size_t span = high - low + 1;
        if (draco_ || wanted_.count <= std::min(2 * span, indices.size())) return indices;

        if (span <= indices.size()) {
            chosen_.assign_range(std::views::iota(low, high + 1));
            for (uint32_t& index : indices) index -= low;
        } else {
            std::ranges::sort(chosen_ = indices);
            chosen_.erase(std::ranges::unique(chosen_).begin(), chosen_.end());
            for (uint32_t& index : indices)
                index = static_cast<uint32_t>(std::ranges::lower_bound(chosen_, index) - chosen_.begin());
        }
        wanted_.chosen = chosen_;
        return indices;
    }

    void read_influences() {
        size_t sets = 0;
        while (primitive_["attributes"][formatted("JOINTS_{}", sets)]) ++sets;
        geometry_.influences.resize(geometry_.vertices.size() * sets * 4);
        for (size_t set = 0; set < sets; ++set) {
            const Elements<float> joints = attribute(formatted("JOINTS_{}", set));
            const Elements<float> weights = attribute(formatted("WEIGHTS_{}", set));
            if (weights.count() < geometry_.vertices.size()) primitive_.refuse("JOINTS_{0} has no WEIGHTS_{0}", set);
            for (size_t i = 0; i < geometry_.vertices.size(); ++i) {
                for (int k = 0; k < 4; ++k) {
                    const float joint = joints.get(i, vec4(0))[k];
                    if (!(joint >= 0 && joint < 1e9f)) primitive_.refuse("{} is not a joint", joint);
                    geometry_.influences[(i * sets + set) * 4 + k] = {static_cast<uint32_t>(joint),
                                                                      weights.get(i, vec4(0))[k]};
                }
            }
        }
    }

    void read_morph_target(const Json& json, const std::array<size_t, 2>& uv_sets) {
        const auto read_deltas = [&]<class Value>(std::string_view name, std::vector<Value>& deltas) {
            if (!json[name]) return;
            const Elements<float> elements = read_floats(document_, json[name], wanted_);
            deltas.resize(geometry_.vertices.size());
            for (size_t i = 0; i < deltas.size(); ++i) deltas[i] = elements.get(i, Value(0));
        };
        MorphTarget& target = geometry_.morph_targets.emplace_back();
        read_deltas("POSITION", target.positions);
        if (primitive_["attributes"]["NORMAL"]) read_deltas("NORMAL", target.normals);
        read_deltas("TANGENT", target.tangents);
        read_deltas("COLOR_0", target.colours);
        read_deltas(formatted("TEXCOORD_{}", uv_sets[0]), target.uvs0);
        read_deltas(formatted("TEXCOORD_{}", uv_sets[1]), target.uvs1);
    }

    const Document& document_;
    const Json& primitive_;
    std::optional<DracoMesh> draco_;
    std::vector<uint32_t> chosen_;
    Selection wanted_{};
    Piece piece_;
    Geometry& geometry_ = piece_.geometry;
};

Primitive read_material_choice(const Json& json, size_t material_count, size_t variant_count) {
    Primitive primitive{.material = MaterialId(json["material"] ? json["material"].index(material_count, "materials")
                                                                : material_count)};
    for (const Json& mapping : json.extension("KHR_materials_variants")["mappings"].items()) {
        primitive.variant_materials.resize(variant_count);
        for (const Json& variant : mapping["variants"].items()) {
            primitive.variant_materials[variant.index(variant_count, "variants")] =
                MaterialId(mapping["material"].index(material_count, "materials"));
        }
    }
    return primitive;
}

void check_joints(const Draft& draft) {
    const Model& model = draft.model;
    std::vector<size_t> of_pieces(draft.pieces.size());
    for (size_t i = 0; i < of_pieces.size(); ++i) {
        for (const Influence& influence : draft.pieces[i].geometry.influences) {
            if (influence.weight > 0) of_pieces[i] = std::max<size_t>(of_pieces[i], influence.joint + 1);
        }
    }
    std::vector<size_t> needed(model.meshes.size());
    for (const Draft::Use& use : draft.uses)
        needed[use.mesh.index()] = std::max(needed[use.mesh.index()], of_pieces[use.piece]);
    for (const NodeId id : model.shown) {
        const Node& node = model.nodes[id];
        if (!node.mesh || !node.skin) continue;
        if (const size_t joints = model.skins[node.skin].joints.size(); needed[node.mesh.index()] > joints)
            fail("nodes[{}]: its mesh uses joint {}, but its skin has {}", id.index(), needed[node.mesh.index()] - 1,
                 joints);
    }
}

// About how many bytes a primitive takes once it is read.
double unpacked_size(const Document& document, const Json& primitive) {
    const size_t stored = document.count_of(primitive["attributes"]["POSITION"]);
    const size_t indices = primitive["indices"] ? document.count_of(primitive["indices"]) : stored;
    size_t streams = 1 + primitive["attributes"].member_count();
    for (const Json& target : primitive["targets"].items()) streams += target.member_count();
    return 12.0 * static_cast<double>(std::min(stored, indices)) * static_cast<double>(streams) +
           4.0 * static_cast<double>(indices);
}

}  // namespace

void read_meshes(const Document& document, Draft& draft) {
    Model& model = draft.model;
    const std::vector<Json> meshes = document.root()["meshes"].items();
    std::vector<std::array<size_t, 2>> uv_sets(
        std::from_range, document.root()["materials"].items() | std::views::transform(uv_sets_of));
    uv_sets.push_back({0, 1});
    std::vector<bool> shown(meshes.size());
    for (const NodeId id : model.shown) {
        if (model.nodes[id].mesh) shown[model.nodes[id].mesh.index()] = true;
    }

    // Primitives that differ only in their material are read once.
    struct Job {
        Json json;
        std::array<size_t, 2> uv_sets;
        Result<> result;
    };
    std::vector<Job> jobs;
    std::unordered_map<std::string, size_t> job_by_content;
    double bytes = 0;
    for (size_t mesh = 0; mesh < meshes.size(); ++mesh) {
        for (const Json& json : shown[mesh] ? meshes[mesh]["primitives"].items() : std::vector<Json>()) {
            if (!json["attributes"]["POSITION"]) continue;
            Primitive primitive = read_material_choice(json, uv_sets.size() - 1, model.variants.size());
            const std::array<size_t, 2>& sets = uv_sets[primitive.material.index()];
            std::string content = formatted("{},{}", sets[0], sets[1]);
            for (const char* part : {"attributes", "indices", "mode", "targets",
                                     "extensions/KHR_draco_mesh_compression", "extensions/KHR_gaussian_splatting"})
                content += ';' + json.at(part).printed();
            const auto [entry, added] = job_by_content.try_emplace(std::move(content), jobs.size());
            if (added) bytes += unpacked_size(document, jobs.emplace_back(json, sets).json);
            draft.add_primitive(Id<Mesh>(mesh), entry->second, std::move(primitive));
        }
    }
    check_memory(bytes, "its meshes");

    draft.pieces.resize(jobs.size());
    parallel_for(jobs.size(), [&](size_t i) {
        jobs[i].result =
            guarded([&] { draft.pieces[i] = GeometryReader(document, jobs[i].json).read(jobs[i].uv_sets); });
    });
    // The first fault in the file is the one reported, whichever thread met it.
    for (const Job& job : jobs) value_or_fail(job.result);
    check_joints(draft);
}

}  // namespace candela::gltf
