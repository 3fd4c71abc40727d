// FBX and COLLADA. Assimp trusts its input, so it runs in a process of its own.

#include "io/assimp/imported.h"
#include "io/assimp/isolation.h"
#include "io/image_file.h"
#include "io/maps.h"
#include "io/node_channels.h"
#include "io/readers.h"

namespace candela {
namespace {

Imported import_safely(const Reading& reading, const char* format) {
    const auto import = [&] {
        Imported imported = import_with_assimp(reading.bytes, format, !reading.options.up);
        std::string bytes;
        const auto put = [&](const void* part, size_t size) { bytes.append(static_cast<const char*>(part), size); };
        for_each_part(imported, put, [&](auto& list) { put(std::array{list.size()}.data(), sizeof(size_t)); });
        return bytes;
    };
    const size_t size = reading.bytes.size();
    const std::string bytes =
        run_isolated(import, static_cast<unsigned>(20 + 2 * (size >> 20)), (size_t{1} << 29) + 400 * size);

    Cursor cursor(as_bytes(bytes), format);
    Imported imported;
    for_each_part(
        imported, [&](void* part, size_t count) { std::memcpy(part, cursor.take(count).data(), count); },
        [&](auto& list) { list.resize(cursor.take<size_t>()); });
    return imported;
}

void add_imported_materials(Imported& imported, const Reading& reading, Model& model) {
    const auto images = std::make_shared<const std::vector<std::string>>(std::move(imported.images));
    const auto found = [&](const ImportedMap& source) -> std::optional<Map> {
        if (source.reference.empty()) return std::nullopt;
        Map map{.texture = {.wrap_u = source.wrap_u,
                            .wrap_v = source.wrap_v,
                            .uv_set = source.uv_set,
                            .offset = source.offset,
                            .scale = source.scale},
                .inverted = source.inverted};
        if (const std::optional<uint32_t> index = source.embedded; index && !images->at(*index).empty()) {
            map.image = {formatted("embedded image {}", *index),
                         [images, i = *index] { return decode_texture(as_bytes((*images)[i])); }};
        } else if (const Result<std::filesystem::path> path = reading.finder.find(source.reference)) {
            map.image = ImageSource::from_file(*path);
        } else {
            go_on_without("this texture", path.error(), model.warnings);
            return std::nullopt;
        }
        return map;
    };
    for (const ImportedMaterial& source : imported.materials) {
        const std::vector<ImportedMap>& m = source.maps;
        const MaterialId id = model.rest.materials.add({.name = source.name,
                                                        .base_colour = source.colour,
                                                        .metallic = source.metallic,
                                                        .roughness = source.roughness,
                                                        .emission = source.emission,
                                                        .double_sided = true});
        add_maps({found(m[0]), found(m[1]), found(m[2]), found(m[3]), found(m[4]), found(m[5])}, id,
                 model.rest.materials[id], reading.textures);
    }
}

Piece take_piece(ImportedMesh& mesh) {
    Piece piece{{.vertices = std::move(mesh.vertices),
                 .extras = std::move(mesh.extras),
                 .triangles = std::move(mesh.triangles),
                 .influences = std::move(mesh.influences)},
                std::move(mesh.lines),
                std::move(mesh.points)};
    for (ImportedMorph& morph : mesh.morphs)
        piece.geometry.morph_targets.push_back({std::move(morph.positions), std::move(morph.normals)});
    return piece;
}

// Each of Assimp's meshes has a skin and weights of its own, so one with either gets a node of its own. It gives those
// under each of the file's nodes.
std::vector<std::vector<NodeId>> add_imported_nodes(const Imported& imported, Draft& draft) {
    Model& model = draft.model;
    for (const ImportedNode& node : imported.nodes)
        draft.add_node({.name = node.name, .parent = node.parent, .matrix = node.matrix}, node.transform);

    std::vector<std::vector<NodeId>> deformed(imported.nodes.size());
    for (size_t i = 0; i < imported.nodes.size(); ++i) {
        const ImportedNode& source = imported.nodes[i];
        for (const uint32_t index : source.meshes) {
            const ImportedMesh& mesh = imported.meshes.at(index);
            NodeId node(i);
            if (!mesh.joints.empty() || !mesh.weights.empty()) {
                const Id<Skin> skin =
                    mesh.joints.empty() ? Id<Skin>() : model.skins.add({mesh.joints, mesh.joint_from_mesh});
                node = deformed[i].emplace_back(draft.add_node({.name = source.name, .parent = node, .skin = skin}));
                model.rest.nodes.back().weights = mesh.weights;
            }
            if (!model.nodes[node].mesh) model.nodes[node].mesh = model.meshes.add({});
            draft.add_primitive(model.nodes[node].mesh, index, {.material = MaterialId(mesh.material)});
        }
        if (const std::optional<vec2> lens = source.camera) {
            const Camera camera{source.name, lens->x == 0, lens->x, vec2(lens->y * static_cast<float>(imported.unit))};
            draft.add_node({.name = source.name,
                            .parent = NodeId(i),
                            .matrix = source.camera_axes,
                            .camera = model.rest.cameras.add(camera)});
        }
    }
    return deformed;
}

Draft read_imported(const Reading& reading, const char* format) {
    Imported imported = import_safely(reading, format);
    if (imported.meshes.empty()) fail("it has no meshes");
    Draft draft{.unit = imported.unit};
    for (ImportedMesh& mesh : imported.meshes) draft.pieces.push_back(take_piece(mesh));
    add_imported_materials(imported, reading, draft.model);
    const std::vector<std::vector<NodeId>> deformed = add_imported_nodes(imported, draft);

    for (const ImportedAnimation& source : imported.animations) {
        Animation& animation = draft.model.animations.emplace_back(source.name);
        for (const ImportedChannel& keys : source.channels) {
            for (const NodeId node : keys.path == "weights" ? deformed[keys.node] : std::vector{NodeId(keys.node)}) {
                const ChannelTarget target = node_target(node.index(), keys.path).value_or(ChannelTarget{});
                Channel& channel = animation.channels.emplace_back(
                    channel_for(formatted("/nodes/{}/{}", node.index(), keys.path), target));
                channel.times = keys.times;
                channel.values = keys.values;
            }
        }
    }
    if (imported.lights > 0)
        draft.model.warnings.emplace_back("its lights are left out, since this format gives them no physical unit");
    return draft;
}

}  // namespace

Draft read_fbx(const Reading& reading) { return read_imported(reading, "fbx"); }

Draft read_collada(const Reading& reading) { return read_imported(reading, "dae"); }

}  // namespace candela
