#include <algorithm>
#include <numeric>

#include "core/limits.h"
#include "core/parallel.h"
#include "io/gltf/draco.h"
#include "io/gltf/readers.h"

namespace candela::gltf {
namespace {

constexpr size_t triangle_list = 4;
constexpr size_t triangle_strip = 5;
constexpr size_t triangle_fan = 6;

std::vector<uvec3> assemble(const std::vector<uint32_t>& indices, size_t mode) {
    std::vector<uvec3> triangles;
    const size_t step = mode == triangle_list ? 3 : 1;
    triangles.reserve(indices.size() / step);
    for (size_t i = 0; i + 2 < indices.size(); i += step) {
        const size_t odd = mode == triangle_strip ? i % 2 : 0;
        const uvec3 t(indices[mode == triangle_fan ? 0 : i], indices[i + 1 + odd], indices[i + 2 - odd]);
        if (t.x != t.y && t.y != t.z && t.z != t.x) triangles.push_back(t);
    }
    return triangles;
}

class GeometryReader {
public:
    GeometryReader(const Document& document, const Json& primitive) : document_(document), primitive_(primitive) {
        if (const Json extension = primitive.extension("KHR_draco_mesh_compression"))
            draco_.emplace(document, extension);
    }

    Geometry read() {
        const Elements<float> positions = attribute("POSITION");
        geometry_.vertices.resize(positions.count());
        fill(geometry_.vertices, &Vertex::position, positions);
        const Elements<float> normals = attribute("NORMAL");
        fill(geometry_.vertices, &Vertex::normal, normals);
        fill(geometry_.vertices, &Vertex::uv, attribute("TEXCOORD_0"));
        // glTF says to ignore the tangents of a mesh that has no normals.
        if (!normals.values.empty()) fill(geometry_.extras, &VertexExtra::tangent, attribute("TANGENT"));
        fill(geometry_.extras, &VertexExtra::colour, attribute("COLOR_0"));
        fill(geometry_.extras, &VertexExtra::uv, attribute("TEXCOORD_1"));
        read_triangles();
        read_influences();
        for (const Json& target : primitive_["targets"].items()) read_morph_target(target);
        geometry_.finish();
        return std::move(geometry_);
    }

private:
    [[nodiscard]] Elements<float> for_each_vertex(Elements<float> elements, const Json& index) const {
        const size_t count = geometry_.vertices.size();
        if (elements.count() < count)
            index.refuse("the accessor has {} elements for {} vertices", elements.count(), count);
        return elements;
    }

    [[nodiscard]] Elements<float> attribute(std::string_view name) const {
        const Json index = primitive_["attributes"][name];
        if (!index) return {};
        std::optional<Elements<float>> packed =
            draco_ ? draco_->attribute(name, document_.accessor(index)) : std::nullopt;
        return for_each_vertex(packed ? std::move(*packed) : read_floats(document_, index), index);
    }

    template <class Owner, class Value>
    void fill(std::vector<Owner>& owners, Value Owner::* member, const Elements<float>& elements) const {
        if (elements.values.empty()) return;
        owners.resize(geometry_.vertices.size());
        for (size_t i = 0; i < owners.size(); ++i) owners[i].*member = elements.get(i, owners[i].*member);
    }

    void read_triangles() {
        std::vector<uint32_t> indices;
        if (draco_) {
            indices = draco_->indices();
        } else if (primitive_["indices"]) {
            indices = read_integers(document_, primitive_["indices"]).values;
        } else {
            indices.resize(geometry_.vertices.size());
            std::ranges::iota(indices, 0u);
        }
        if (!indices.empty() && std::ranges::max(indices) >= geometry_.vertices.size()) {
            primitive_["indices"].refuse("index {} is past the {} vertices", std::ranges::max(indices),
                                         geometry_.vertices.size());
        }
        geometry_.triangles = assemble(indices, draco_ ? triangle_list : primitive_["mode"].whole(triangle_list));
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

    void read_morph_target(const Json& json) {
        const auto read_deltas = [&]<class Value>(std::string_view name, std::vector<Value>& deltas) {
            if (!json[name]) return;
            const Elements<float> elements = for_each_vertex(read_floats(document_, json[name]), json[name]);
            deltas.resize(geometry_.vertices.size());
            for (size_t i = 0; i < deltas.size(); ++i) deltas[i] = elements.get(i, Value(0));
        };
        MorphTarget& target = geometry_.morph_targets.emplace_back();
        read_deltas("POSITION", target.positions);
        if (primitive_["attributes"]["NORMAL"]) read_deltas("NORMAL", target.normals);
        read_deltas("TANGENT", target.tangents);
        read_deltas("COLOR_0", target.colours);
        read_deltas("TEXCOORD_0", target.uvs0);
        read_deltas("TEXCOORD_1", target.uvs1);
    }

    const Document& document_;
    const Json& primitive_;
    std::optional<DracoMesh> draco_;
    Geometry geometry_;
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

void check_uses(const Model& model) {
    size_t instances = 0;
    for (const NodeId id : model.shown) {
        const Node& node = model.nodes[id];
        if (!node.mesh) continue;
        instances += std::max<size_t>(node.instances.size(), 1) * model.meshes[node.mesh].primitives.size();
        if (instances > limits::instances) fail("nodes: the limit is {} instances of primitives", limits::instances);
        if (!node.skin) continue;
        const size_t joints = model.skins[node.skin].joints.size();
        for (const Primitive& primitive : model.meshes[node.mesh].primitives) {
            for (const Influence& influence : primitive.geometry->influences) {
                if (influence.weight > 0 && influence.joint >= joints) {
                    fail("nodes[{}]: its mesh uses joint {}, but its skin has {}", id.index(), influence.joint, joints);
                }
            }
        }
    }
}

}  // namespace

void read_meshes(const Document& document, Model& model) {
    const std::vector<Json> meshes = document.root()["meshes"].items();
    const size_t material_count = document.root()["materials"].items().size();
    std::vector<bool> shown(meshes.size());
    for (const NodeId id : model.shown) {
        if (model.nodes[id].mesh) shown[model.nodes[id].mesh.index()] = true;
    }

    struct Job {
        Json json;
        size_t mesh;
        size_t primitive;
        Result<> result;
    };
    std::vector<Job> jobs;
    size_t skipped = 0;
    for (size_t mesh = 0; mesh < meshes.size(); ++mesh) {
        if (!shown[mesh]) continue;
        std::vector<Primitive>& primitives = model.meshes[mesh].primitives;
        for (const Json& json : meshes[mesh]["primitives"].items()) {
            const size_t mode = json["mode"] ? json["mode"].index(triangle_fan + 1, "modes") : triangle_list;
            if (mode < triangle_list) ++skipped;
            if (mode < triangle_list || !json["attributes"]["POSITION"]) continue;
            jobs.push_back({json, mesh, primitives.size()});
            primitives.push_back(read_material_choice(json, material_count, model.variants.size()));
        }
    }
    if (skipped > 0) model.warnings.push_back(formatted("{} primitives of points or lines are not drawn", skipped));

    parallel_for(jobs.size(), [&](size_t index) {
        Job& job = jobs[index];
        job.result = guarded([&] {
            model.meshes[job.mesh].primitives[job.primitive].geometry =
                std::make_shared<Geometry>(GeometryReader(document, job.json).read());
        });
    });
    // The first fault in the file is the one reported, whichever thread met it.
    for (const Job& job : jobs) value_or_fail(job.result);
    check_uses(model);
}

}  // namespace candela::gltf
