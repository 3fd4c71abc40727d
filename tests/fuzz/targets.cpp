#include "fuzz/targets.h"

#include <cstdio>
#include <cstdlib>
#include <sstream>

#include "engine/batch/journal.h"
#include "engine/batch/transforms.h"
#include "engine/part_note.h"
#include "engine/probe_file.h"
#include "fuzz/zipped.h"
#include "io/image/codecs.h"
#include "io/lines.h"
#include "io/load_model.h"
#include "io/obj/mtl.h"
#include "io/obj/statements.h"
#include "io/scene/scene_file.h"
#include "runtime/input_frame.h"
#include "scene/follower.h"
#include "scene/settings.h"

namespace candela::testing {
namespace {

const std::filesystem::path seed_folder = CANDELA_SOURCE "/tests/fuzz/seeds";

void demand(bool holds, const char* what) {
    if (holds) return;
    std::fputs(what, stderr);
    std::abort();
}

// What the renderers take on trust.
void demand_sound(const PlacedGeometry& placed, size_t materials) {
    const Geometry& geometry = *placed.geometry;
    const size_t count = geometry.vertices.size();
    demand(placed.material.index() < materials && is_finite(placed.world_from_object), "a bad placement");
    for (const uvec3& t : geometry.triangles) demand(std::max({t.x, t.y, t.z}) < count, "an index past the vertices");
    for (const Vertex& v : geometry.vertices)
        demand(is_finite(v.position) && is_finite(v.normal) && is_finite(v.uv), "a stray vertex");
    for (const VertexExtra& e : geometry.extras) demand(is_finite(e.tangent) && is_finite(e.colour), "a stray extra");
    const auto fits = [&](const auto&... streams) { return ((streams.empty() || streams.size() == count) && ...); };
    demand(fits(geometry.extras) && geometry.influences.size() % count == 0, "a stream of the wrong length");
    for (const MorphTarget& t : geometry.morph_targets)
        demand(fits(t.positions, t.normals, t.tangents, t.colours, t.uvs0, t.uvs1), "a morph of the wrong length");
    if (!placed.deformation || placed.deformation->joints.empty()) return;
    for (const Influence& influence : geometry.influences)
        demand(!(influence.weight > 0) || influence.joint < placed.deformation->joints.size(), "a joint past the skin");
}

void read_and_pose(Bytes bytes, const std::filesystem::path& path) {
    const auto model = std::make_shared<const Model>(read_model(bytes, seed_folder / path, {}));
    Scene scene;
    scene.set(scene.create("model"), ModelInstance{model, 0.5f, model->variants.empty() ? "" : model->variants[0]});
    const Snapshot snapshot = take_snapshot(scene);
    for (const auto& shapes : {snapshot.still, snapshot.moving}) {
        for (const PlacedGeometry& placed : shapes->geometries | std::views::take(100))
            demand_sound(placed, snapshot.materials->size());
    }
}

void parse_obj(Bytes bytes) {
    const auto corners = [&](size_t part_bytes) {
        return guarded([&] {
                   std::vector<Corner> all;
                   for (const obj::Run& run : obj::parse_statements(as_text(bytes), part_bytes).runs)
                       all.append_range(run.faces.corners);
                   return all;
               })
            .transform_error([](const Error& error) { return error.message; });
    };
    demand(corners(16) == corners(bytes.size()), "the parts make a difference");
    read_and_pose(bytes, "mtl/a.obj");
}

void parse_mtl(Bytes bytes) {
    const AssetFinder finder(seed_folder / "ktx2/a.obj", {});
    Warnings warnings;
    obj::MaterialLibrary library(finder, warnings);
    library.parse(text_of(as_text(bytes)), {});
    Table<Material> materials;
    TextureLoader textures(1 << 10);
    for (const char* name : {"a", "B"}) library.add(name, materials, textures);
    textures.load(materials, warnings);
}

// The checksum is made right, since no mutation would find it.
void parse_probes(Bytes bytes) {
    std::string file(as_text(bytes));
    const Digest checksum = Digest().add_all(file);
    file.append(reinterpret_cast<const char*>(&checksum), sizeof(checksum));
    const std::optional<ProbeGrid> grid = decode_probes(file, Digest());
    if (!grid) fail("they are to be baked again");
    demand(grid->light.size() == 49 * grid->count(), "probes are missing");
}

void parse_settings(Bytes bytes) {
    Settings settings;
    for (const auto line : as_text(bytes) | std::views::split('\n')) {
        const std::string_view text(line);
        if (const size_t equals = text.find('='); equals != std::string_view::npos)
            value_or_fail(set_setting(settings, text.substr(0, equals), text.substr(equals + 1)));
    }
    demand(check_settings(settings).has_value(), "a setting was taken that is out of range");
}

// The JSON library's own errors are refusals in these three.
void parse_cameras(Bytes bytes) {
    for (const PlacedCamera& placed : value_or_fail(guarded([&] { return parse_transforms(bytes); }))) {
        demand(placed.camera.vertical_fov > 0 && placed.camera.vertical_fov < 3.1416f, "a lens that sees nothing");
        demand(
            is_place(dvec3(placed.world_from_view[3])) && std::abs(glm::determinant(placed.world_from_view) - 1) < 1e-3,
            "a pose that is not a rotation and a translation");
    }
}

void parse_journal(Bytes bytes) {
    Journal journal({}, Digest());
    std::istringstream file{std::string(as_text(bytes))};
    value_or_fail(guarded([&] { journal.parse(file, seed_folder / "mtl/a.obj", {}); }));
    demand(std::cmp_less_equal(journal.count(), std::ranges::count(bytes, '\n')), "more pictures than lines");
}

void parse_part(Bytes bytes) {
    const PartNote note = value_or_fail(guarded([&] { return decode_part_note(as_text(bytes)); }));
    demand(note.shard >= 1 && note.shard <= note.shards && note.samples > 0, "a shard that can't be");
    demand(decode_part_note(encode_part_note(note)).picture == note.picture, "a note that changes");
}

void parse_scene(Bytes bytes) {
    Warnings warnings;
    const Scene scene = decode_scene(as_text(bytes), warnings);
    demand(take_snapshot(scene).still->triangles < 3000 * (scene.size() + 1), "more triangles than shapes have");
    const std::string saved = encode_scene(scene);
    demand(guarded([&] { return encode_scene(decode_scene(saved, warnings)); }).value_or("") == saved,
           "a scene that changes each time it is saved");
}

void parse_recording(Bytes bytes) {
    const std::vector<InputRun> runs = decode_recording(as_text(bytes));
    demand(decode_recording(encode_recording(runs)) == runs, "a recording that changes");
}

constexpr auto all_targets = std::to_array<FuzzTarget>({
    {"gltf", [](Bytes bytes) { read_and_pose(bytes, "gltf/a.gltf"); }},
    {"obj", parse_obj},
    {"mtl", parse_mtl},
    {"stl", [](Bytes bytes) { read_and_pose(bytes, "stl/a.stl"); }},
    {"ply", [](Bytes bytes) { read_and_pose(bytes, "ktx2/a.ply"); }},
    {"3mf", [](Bytes bytes) { read_and_pose(as_bytes(packaged(std::string(as_text(bytes)))), "3mf/a.3mf"); }},
    {"ktx2", [](Bytes bytes) { decode_ktx2(bytes); }},
    {"hdr", [](Bytes bytes) { decode_hdr(bytes); }},
    {"probes", parse_probes},
    {"settings", parse_settings},
    {"transforms", parse_cameras},
    {"journal", parse_journal},
    {"part", parse_part},
    {"scene", parse_scene},
    {"recording", parse_recording},
});

}  // namespace

// Anything thrown but a refusal ends the program.
bool FuzzTarget::run(Bytes bytes) const {
    try {
        parse(bytes);
        return true;
    } catch (const Failure&) {
        return false;
    }
}

std::span<const FuzzTarget> fuzz_targets() { return all_targets; }

}  // namespace candela::testing
