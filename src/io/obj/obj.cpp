#include <algorithm>
#include <unordered_map>

#include "core/parallel.h"
#include "io/lines.h"
#include "io/mesh/triangulate.h"
#include "io/obj/mtl.h"
#include "io/obj/statements.h"
#include "io/readers.h"

namespace candela {
namespace {

using obj::Run, obj::Statements;

// Corners that have no normal get one for each position in each smoothing group.
class Smoother {
public:
    explicit Smoother(Attributes& attributes) : attributes_(attributes) {}

    void add(Faces& faces, uint32_t group) {
        Corner* next = faces.corners.data();
        for (const uint32_t size : faces.sizes) {
            const std::span<Corner> corners(std::exchange(next, next + size), size);
            if (corners[0].normal != Corner::absent) continue;
            polygon_.clear();
            for (const Corner& corner : corners) polygon_.push_back(attributes_.positions[corner.position]);
            const dvec3 area = area_vector(polygon_);
            for (Corner& corner : corners) {
                const uint32_t sum = sum_for(corner.position, group);
                if (is_finite(area)) sums_[sum] += area;
                corner.normal = static_cast<uint32_t>(attributes_.normals.size()) + sum;
            }
        }
    }

    void finish() {
        for (const dvec3& sum : sums_) attributes_.normals.emplace_back(unit_or_zero(sum));
    }

private:
    // Most positions are in one group, which has a place that is quicker to find than the others.
    uint32_t sum_for(uint32_t position, uint32_t group) {
        firsts_.resize(attributes_.positions.size(), {0, Corner::absent});
        uvec2& first = firsts_[position];
        if (first.x == 0) first.x = group;
        uint32_t& sum = first.x == group
                            ? first.y
                            : others_.try_emplace(uint64_t{group} << 32 | position, Corner::absent).first->second;
        if (sum == Corner::absent) {
            sum = static_cast<uint32_t>(sums_.size());
            sums_.emplace_back(0);
        }
        return sum;
    }

    Attributes& attributes_;
    std::vector<uvec2> firsts_;  // A group and its sum, for each position.
    std::unordered_map<uint64_t, uint32_t> others_;
    std::vector<dvec3> sums_;
    std::vector<dvec3> polygon_;
};

void add_normals_and_colours(Statements& file) {
    Smoother smoother(file.attributes);
    uint32_t group = 0;
    for (Run& run : file.runs) {
        group = run.smoothing_group.value_or(group);
        if (group != 0 && run.topology == Topology::faces) smoother.add(run.faces, group);
        if (file.attributes.colours.empty()) continue;
        for (Corner& corner : run.faces.corners) corner.colour = corner.position;
    }
    smoother.finish();
    decode_colours(file.attributes.colours);
}

// The runs that become one primitive.
struct Bundle {
    std::string node;
    std::string material;
    Topology topology;
    std::vector<const Faces*> runs;
};

// Each object is a node or, where there are none, each group. Some programs begin one for every face, and then the
// file is one node.
std::vector<Bundle> bundle_runs(const std::vector<Run>& runs) {
    constexpr size_t most_nodes = 1 << 14;
    const auto count = [&](auto name) {
        return std::ranges::count_if(runs, [&](const Run& run) { return (run.*name).has_value(); });
    };
    const auto name = count(&Run::object) > 0 ? &Run::object : &Run::group;
    const bool named = std::cmp_less_equal(count(name), most_nodes);

    std::vector<Bundle> bundles;
    std::map<std::tuple<std::string, std::string, Topology>, size_t> numbers;
    Bundle state;
    for (const Run& run : runs) {
        if (named) state.node = (run.*name).value_or(state.node);
        state.material = run.material.value_or(state.material);
        state.topology = run.topology;
        if (run.faces.sizes.empty()) continue;
        const auto [entry, added] = numbers.try_emplace({state.node, state.material, state.topology}, bundles.size());
        if (added) bundles.push_back(state);
        bundles[entry->second].runs.push_back(&run.faces);
    }
    return bundles;
}

std::map<std::string, MaterialId> make_materials(const Statements& file, std::span<const Bundle> bundles,
                                                 const Reading& reading, Model& model) {
    obj::MaterialLibrary library(reading.finder, model.warnings);
    std::vector<std::string> missing;
    for (const std::string& names : file.libraries) {
        if (!library.read(names)) missing.push_back(names);
    }
    // People rename a model and its library together, and the statement inside keeps the old name.
    if (!library.empty() || !library.read(reading.stem + ".mtl")) {
        for (const std::string& names : missing)
            model.warnings.push_back(formatted("the material library '{}' was not found", names));
    }

    std::map<std::string, MaterialId> materials;
    for (const Bundle& bundle : bundles) {
        MaterialId& id = materials[bundle.material];
        if (!id) id = library.add(bundle.material, model.rest.materials, reading.textures);
        if (id) continue;
        // A library that was not found has had its own warning.
        if (!bundle.material.empty() && (!library.empty() || missing.size() < file.libraries.size()))
            model.warnings.push_back(formatted("the material '{}' is in no library", bundle.material));
        id = model.rest.materials.add(plain_material(!file.attributes.colours.empty()));
    }
    // Some exporters turn d the wrong way round.
    Table<Material>& all = model.rest.materials;
    if (std::ranges::all_of(all, [](const Material& material) { return material.base_colour.a <= 0; })) {
        model.warnings.emplace_back("every material has a d of 0 and would be invisible, so they are drawn opaque");
        for (Material& material : all) material.base_colour.a = 1;
    }
    return materials;
}

// Scanners write a cloud as vertices alone.
void add_cloud(Statements& file, Warnings& warnings) {
    const Attributes& attributes = file.attributes;
    if (attributes.positions.empty()) fail("it has no vertices, and does not look like an OBJ file");
    warnings.emplace_back("it has no faces, so its vertices are drawn as points");
    Run& run = file.runs.emplace_back(Run{.topology = Topology::points});
    const bool has_normals = attributes.normals.size() == attributes.positions.size();
    for (uint32_t i = 0; i < attributes.positions.size(); ++i)
        run.faces.corners.push_back({.position = i, .normal = has_normals ? i : Corner::absent});
    run.faces.sizes = {static_cast<uint32_t>(attributes.positions.size())};
}

}  // namespace

Draft read_obj(const Reading& reading) {
    Draft draft;
    Statements file = obj::parse_statements(text_of(as_text(reading.bytes)));
    if (std::ranges::all_of(file.runs, [](const Run& run) { return run.faces.sizes.empty(); }))
        add_cloud(file, draft.model.warnings);
    add_normals_and_colours(file);

    const std::vector<Bundle> bundles = bundle_runs(file.runs);
    const std::map<std::string, MaterialId> materials = make_materials(file, bundles, reading, draft.model);
    const dvec3 origin = origin_for(file.attributes.positions);
    draft.pieces.resize(bundles.size());
    parallel_for(bundles.size(), [&](size_t i) {
        draft.pieces[i] = make_piece(file.attributes, bundles[i].runs, bundles[i].topology, origin);
    });

    std::map<std::string, Id<Mesh>> meshes;
    for (size_t i = 0; i < bundles.size(); ++i) {
        const std::string& name = bundles[i].node;
        Id<Mesh>& mesh = meshes[name];
        if (!mesh) {
            mesh = draft.model.meshes.add({});
            draft.add_node({.name = name.empty() ? reading.stem : name, .mesh = mesh});
        }
        draft.add_primitive(mesh, i, {.material = materials.at(bundles[i].material)});
    }
    return draft;
}

}  // namespace candela
