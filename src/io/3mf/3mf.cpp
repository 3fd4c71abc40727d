#include "core/limits.h"
#include "core/parallel.h"
#include "io/3mf/resources.h"
#include "io/image_file.h"
#include "io/readers.h"

namespace candela {
namespace {

using threemf::Key, threemf::Object, threemf::Placement;

// Turns a package's build into nodes.
class Builder {
public:
    Builder(const threemf::Resources& resources, Draft& draft) : resources_(resources), draft_(draft) {}

    void build() {
        size_t total = 0;
        for (const Placement& item : resources_.build) total = checked(total + count_nodes(item, 0));
        for (const Placement& item : resources_.build) place(item, {}, 0);

        const dvec3 origin = origin_for(resources_.attributes.positions);
        draft_.pieces.resize(faces_.size());
        parallel_for(faces_.size(), [&](size_t i) {
            draft_.pieces[i] = make_piece(resources_.attributes, {&faces_[i], 1}, Topology::faces, origin);
        });
    }

private:
    static size_t checked(size_t nodes) {
        if (nodes > limits::placed_components) fail("the limit is {} placed components", limits::placed_components);
        return nodes;
    }

    [[nodiscard]] const Object& object_at(const Placement& placement, size_t depth) const {
        const Key& key = placement.object;
        const auto found = resources_.objects.find(key);
        if (found == resources_.objects.end())
            fail("{}: there is no object {} in {}", placement.place, key.second, key.first);
        if (depth > limits::nesting)
            fail("{}: object {} holds itself, or is nested past the limit of {}", placement.place, key.second,
                 limits::nesting);
        return found->second;
    }

    size_t count_nodes(const Placement& placement, size_t depth) {
        const Key& key = placement.object;
        if (const auto known = counts_.find(key); known != counts_.end()) return known->second;
        size_t count = 1;
        for (const Placement& part : object_at(placement, depth).components)
            count = checked(count + count_nodes(part, depth + 1));
        return counts_[key] = count;
    }

    void place(const Placement& placement, NodeId parent, size_t depth) {
        const Object& object = object_at(placement, depth);
        Id<Mesh>& mesh = meshes_[&object];
        if (!mesh && !object.faces.empty()) {
            mesh = draft_.model.meshes.add({});
            for (const auto& [paint, faces] : object.faces) {
                draft_.add_primitive(mesh, faces_.size(), {.material = MaterialId(paint)});
                faces_.push_back(&faces);
            }
        }
        const NodeId node =
            draft_.add_node({.name = object.name, .parent = parent, .matrix = placement.matrix, .mesh = mesh});
        for (const Placement& part : object.components) place(part, node, depth + 1);
    }

    const threemf::Resources& resources_;
    Draft& draft_;
    std::map<Key, size_t> counts_;
    std::map<const Object*, Id<Mesh>> meshes_;
    std::vector<const Faces*> faces_;
};

}  // namespace

Draft read_3mf(const Reading& reading) {
    const auto package = std::make_shared<const threemf::Package>(reading.bytes);
    const threemf::Resources resources = read_resources(*package);
    if (resources.build.empty()) fail("its <build> has no items");

    Draft draft{.up = Axis::z, .unit = resources.unit};
    draft.model.warnings = resources.warnings;
    Builder(resources, draft).build();
    for (const threemf::Paint& paint : resources.paints) {
        const MaterialId id = draft.model.rest.materials.add(paint.material);
        const auto decode = [package, part = paint.texture] { return decode_texture(package->read(part)); };
        if (!paint.texture.empty()) reading.textures.request(id, Slot::base_colour, ImageSource{paint.texture, decode});
    }
    return draft;
}

}  // namespace candela
