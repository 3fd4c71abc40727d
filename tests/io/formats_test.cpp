// What holds for every format of model.

#include <csignal>
#include <set>

#include "engine/open_model.h"
#include "fuzz/zipped.h"
#include "io/assimp/isolation.h"
#include "io/image_file.h"
#include "io/obj/statements.h"
#include "scene/follower.h"
#include "support/files.h"
#include "support/soup.h"

namespace candela::testing {
namespace {

using ::testing::AllOf;

class Formats : public ::testing::Test {
protected:
    Result<Snapshot> open(std::string_view name, std::string_view content) {
        Scene scene;
        return open_model(scene, {folder.write(name, content), options}).transform([&](Entity) {
            return take_snapshot(scene);
        });
    }

    // In eighths of `unit`, in no particular order.
    std::multiset<std::string> triangles_of(std::string_view name, std::string_view content, double unit = 1) {
        std::multiset<std::string> all;
        const Snapshot snapshot = value_or_fail(open(name, content));
        for (const PlacedGeometry& placed : snapshot.still->geometries) {
            for (const uvec3& triangle : placed.geometry->triangles) {
                std::string text;
                for (int i = 0; i < 3; ++i) {
                    const dvec3 point =
                        transform_point(placed.world_from_object, placed.geometry->vertices[triangle[i]].position);
                    const glm::ivec3 eighths = glm::round(8 / unit * point);
                    text += formatted("({} {} {})", eighths.x, eighths.y, eighths.z);
                }
                all.insert(text);
            }
        }
        return all;
    }

    std::multiset<std::string> clean(const Soup& soup) {
        std::string text;
        for (const vec3& p : soup.points) text += formatted("v {} {} {}\n", p.x, p.y, p.z);
        for (const uvec3& t : soup.triangles) text += formatted("f {} {} {}\n", t.x + 1, t.y + 1, t.z + 1);
        return triangles_of("clean.obj", text);
    }

    Material only_material(std::string_view name, std::string_view content) {
        const Snapshot snapshot = value_or_fail(open(name, content));
        return (*snapshot.materials)[snapshot.still->geometries.at(0).material];
    }

    const std::filesystem::path seeds = CANDELA_SOURCE "/tests/fuzz/seeds";
    Random random{21};
    Folder folder;
    LoadOptions options;
};

TEST_F(Formats, OneMeshWrittenInManyLegalWaysLoadsTheSame) {
    for (int round = 0; round < 40; ++round) {
        const Soup soup = Soup::tangled(random);
        const std::multiset<std::string> expected = clean(soup);
        ASSERT_EQ(expected.size(), soup.triangles.size());
        for (const auto& [name, content] : {std::pair{"a.obj", soup.as_obj(random)},
                                            {"a.STL", soup.as_stl(random)},
                                            {"a.ply", soup.as_ply(random)},
                                            {"a.glb", soup.as_glb(random)}})
            ASSERT_EQ(triangles_of(name, content), expected) << name << " in round " << round;
    }
}

TEST_F(Formats, AFilesUnitAndUpAxisHoldUnlessTheAxisIsGiven) {
    const Soup soup = Soup::tangled(random);
    Soup standing = soup;
    for (vec3& point : standing.points) point = {point.x, point.z, -point.y};
    const std::multiset<std::string> stood = clean(standing);
    const std::multiset<std::string> lying = clean(soup);
    for (const auto& [name, content] : {std::pair{"a.3mf", soup.as_3mf("inch", false)},
                                        {"b.3mf", soup.as_3mf("inch", true)},
                                        {"a.dae", soup.as_collada(0.0254)},
                                        {"a.fbx", soup.as_fbx(0.0254)}}) {
        for (const std::optional<Axis> up : {std::optional<Axis>(), {Axis::y}, {Axis::z}}) {
            options.up = up;
            EXPECT_EQ(triangles_of(name, content, 0.0254), up == Axis::y ? lying : stood)
                << name << " with " << to_text(up);
        }
    }
}

TEST_F(Formats, TheAxisThatIsGivenComesToPointUpWithoutAMirror) {
    for (int axis = 0; axis < 6; ++axis) {
        options.up = static_cast<Axis>(axis);
        const dmat3 turn =
            value_or_fail(open("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3")).still->geometries[0].world_from_object;
        EXPECT_EQ(turn[axis % 3], dvec3(0, axis < 3 ? 1 : -1, 0));
        EXPECT_EQ(glm::determinant(turn), 1);
    }
}

TEST_F(Formats, AFileThatIsCutShortIsRefusedByName) {
    for (int round = 0; round < 6; ++round) {
        const Soup soup = Soup::tangled(random);
        for (const auto& [name, content] : {std::pair{"a.stl", soup.as_stl(random)},
                                            {"a.ply", soup.as_ply(random)},
                                            {"a.glb", soup.as_glb(random)},
                                            {"a.3mf", soup.as_3mf("meter", false)},
                                            {"a.dae", soup.as_collada(1)},
                                            {"a.fbx", soup.as_fbx(1)}})
            EXPECT_THAT(message_of(open(name, content.substr(0, content.size() * 3 / 4))), HasSubstr(name)) << round;
    }
}

TEST_F(Formats, APlaceholderIsCalledWhatItIs) {
    for (const char* name : {"a.obj", "a.stl", "a.ply", "a.3mf", "a.fbx", "a.dae"}) {
        EXPECT_THAT(message_of(open(name, "version https://git-lfs.github.com/spec/v1\n")), HasSubstr("Git LFS"));
        EXPECT_THAT(message_of(open(name, "\n<!DOCTYPE html>")), HasSubstr("HTML page"));
    }
}

TEST_F(Formats, ARefusalNamesThePlaceAndTheCause) {
    const auto ply = [](size_t count, std::string_view rest) {
        return formatted(
            "ply\nformat ascii 1.0\nelement vertex {}\nproperty float x\nproperty float y\nproperty float z\n{}", count,
            rest);
    };
    std::string dart;
    for (int i = 0; i < 65540; i += 4) dart += " 1 2 3 4";
    std::string doubling = "<model>";
    for (int i = 1; i < 40; ++i)
        doubling +=
            formatted(R"(<object id="{0}"><component objectid="{1}"/><component objectid="{1}"/></object>)", i, i + 1);
    for (const auto& [name, content, said] : std::initializer_list<std::array<std::string, 3>>{
             {"a.stl", "solid\nfacet\nouter loop\nvertex 0 x 0\n", "line 4: expected a number, not 'x'"},
             {"a.stl", std::string(80, ' ') + std::string(60, '\xff'), "has room for 1"},
             {"a.ply", ply(2000000000, "end_header\n0 0 0\n"), "no room for 2000000000"},
             {"a.ply", ply(1, "element face 1\nproperty list uchar int vertex_index\nend_header\n0 0 0\n3 0 0 5\n"),
              "line 11, face 0: it uses vertex 5"},
             {"a.gltf", "{\"asset\": {},\n\n  \"nodes\": [1,]}", "line 3, column 15: broken JSON"},
             {"a.3mf", packaged("<model>\n<object id='1'>\n<triangle v1='0'/>"),
              "3dmodel.model, line 3: the triangle uses vertex 0"},
             {"a.3mf", packaged("<!DOCTYPE a [<!ENTITY b 'c'>]><model/>"), "no document type"},
             {"a.3mf", packaged("<model xmlns:b='beams' requiredextensions='b'/>"), "needs beams"},
             {"a.3mf", packaged("<model><object id='1'><component objectid='1'/></object><item objectid='1'/></model>"),
              "holds itself"},
             {"a.3mf", packaged("<model>\n\n<item objectid='7'/></model>"), "line 3: there is no object 7"},
             {"a.obj", "v 0 0 0\nv 4 0 0\nv 1 1 0\nv 0 4 0\nf" + dart, "line 5: a concave face has 65540 corners"},
             {"a.3mf", packaged(doubling + "<object id='40'/><item objectid='1'/></model>"), "the limit is 2097152"},
         })
        EXPECT_THAT(message_of(open(name, content)), AllOf(HasSubstr(name), HasSubstr(said)));
}

TEST_F(Formats, BinaryPlyDataMayBeginWithALineFeedAfterAnyHeader) {
    const float first = std::bit_cast<float>(0x3f80000au);
    const std::array<float, 3> point{first, 2, 3};
    for (const std::string ending : {"\n", "\r\n", "\r"}) {
        std::string file;
        for (const char* line : {"ply", "format binary_little_endian 1.0", "element vertex 1", "property float x",
                                 "property float y", "property float z", "end_header"})
            file += line + ending;
        file.append(reinterpret_cast<const char*>(point.data()), sizeof(point));
        EXPECT_LT(glm::distance(value_or_fail(open("a.ply", file)).bounds().centre(), dvec3(1, 2, 3)), 0.01);
    }
}

TEST_F(Formats, A3mfMayNumberItsResourcesFromZero) {
    const std::string model = R"(<model><basematerials id="0"><base displaycolor="#FF0000"/></basematerials>
        <object id="1" pid="0" pindex="0"><vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/>
        <vertex x="0" y="1" z="0"/><triangle v1="0" v2="1" v3="2"/></object><item objectid="1"/></model>)";
    EXPECT_EQ(only_material("a.3mf", packaged(model)).base_colour, vec4(1, 0, 0, 1));
}

TEST_F(Formats, ATextureIsFoundOnlyWhereTheModelMayRead) {
    value_or_fail(save_image(folder / "mine/a.fbm/Oak wood.png", Image<Rgba8>(uvec2(1)), false));
    value_or_fail(save_image(folder / "theirs/secret.png", Image<Rgba8>(uvec2(1)), false));
    const Soup soup = Soup::tangled(random);
    const auto is_found = [&](const std::string& reference) {
        return only_material("mine/a.dae", soup.as_collada(1, reference)).texture(Slot::base_colour).image != nullptr;
    };
    EXPECT_TRUE(is_found("file:///C:/Users/me/oak%20WOOD.png"));
    EXPECT_FALSE(is_found("../theirs/secret.png"));
    EXPECT_FALSE(is_found(folder / "theirs/secret.png"));
}

TEST_F(Formats, ColoursOfFacesAndVerticesAreSrgb) {
    const auto colour = [&](const char* name, size_t primitive = 0) {
        const Snapshot snapshot =
            value_or_fail(open(std::filesystem::path(name).replace_extension(std::string(name, 3)).string(),
                               name[0] == '3' ? packaged(read(seeds / name)) : read(seeds / name)));
        const PlacedGeometry& placed = snapshot.still->geometries.at(primitive);
        return (*snapshot.materials)[placed.material].base_colour *
               (placed.geometry->extras.empty() ? vec4(1) : placed.geometry->extras.back().colour);
    };
    EXPECT_EQ(colour("stl/binary.stl"), vec4(1, linear_from_srgb(128 / 255.0f), 0, 1));
    EXPECT_EQ(colour("ply/text.ply"), vec4(1, 0, linear_from_srgb(9 / 255.0f), 1));
    EXPECT_EQ(colour("3mf/painted.model", 0), vec4(0, 1, 0, 1));
    EXPECT_EQ(colour("3mf/painted.model", 1), vec4(1, 0, 0, 128 / 255.0f));
    EXPECT_EQ(only_material("a.dae", Soup::tangled(random).as_collada(1)).base_colour, vec4(1, 0, 0, 1));
}

TEST(ObjParts, MakeNoDifferenceToWhatIsReadOrToTheLineOfAFault) {
    Random random(5);
    for (int round = 0; round < 30; ++round) {
        const std::string text = Soup::tangled(random).as_obj(random);
        const auto parsed = [&](size_t part_bytes) {
            const obj::Statements file = obj::parse_statements(text, part_bytes);
            std::vector<Corner> corners;
            for (const obj::Run& run : file.runs) corners.append_range(run.faces.corners);
            return std::tuple(file.attributes.positions, corners,
                              message_of(guarded([&] { obj::parse_statements(text + "f 1 2 99", part_bytes); })));
        };
        ASSERT_TRUE(parsed(1 + random.below(100)) == parsed(text.size())) << text;
    }
}

TEST(Isolation, ACrashOrAHangIsAMessage) {
    const auto run = [](const std::function<std::string()>& work) {
        return guarded([&] { return run_isolated(work, 1, size_t{1} << 30); });
    };
    EXPECT_EQ(run([] { return std::string(1 << 20, 'a'); }).value_or("").size(), 1 << 20);
    EXPECT_EQ(message_of(run([]() -> std::string { fail("a cause"); })), "a cause");
    EXPECT_THAT(message_of(run([] { return std::to_string(std::raise(SIGKILL)); })), HasSubstr("crashed"));
    EXPECT_THAT(message_of(run([] { return std::to_string(pause()); })), HasSubstr("limit of 1 s"));
}

}  // namespace
}  // namespace candela::testing
