#include <nlohmann/json.hpp>

#include "engine/open_model.h"
#include "io/file.h"
#include "io/image_file.h"
#include "io/load_model.h"
#include "render/deform.h"
#include "scene/follower.h"
#include "support/files.h"
#include "support/random.h"
#include "support/set.h"

namespace candela::testing {
namespace {

using nlohmann::json;
using Pointer = json::json_pointer;

// It starts as one triangle in one node.
class Gltf : public ::testing::Test {
protected:
    Gltf() { primitive()["attributes"]["POSITION"] = accessor<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0}); }

    json& primitive() { return file["meshes"][0]["primitives"][0]; }

    template <class T>
    size_t view(const std::vector<T>& values) {
        const std::span bytes = std::as_bytes(std::span(values));
        file["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", blob.size()}, {"byteLength", bytes.size()}});
        blob.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        blob.resize(divide_up(blob.size(), size_t{4}) * 4);
        return file["bufferViews"].size() - 1;
    }

    template <class T>
    size_t accessor(const std::string& type, const std::vector<T>& values, const json& more = json::object()) {
        const int code = std::is_same_v<T, float> ? 5126 : 5118 + 2 * sizeof(T) + std::is_unsigned_v<T>;
        const size_t width = type == "SCALAR" ? 1 : type.back() - '0';
        json made{
            {"bufferView", view(values)}, {"componentType", code}, {"type", type}, {"count", values.size() / width}};
        made.update(more);
        file["accessors"].push_back(made);
        return file["accessors"].size() - 1;
    }

    void animate(const json& target, const std::string& type, const std::vector<float>& values) {
        const json sampler{{"input", accessor<float>("SCALAR", {0, 2})}, {"output", accessor(type, values)}};
        file["animations"].push_back({{"samplers", {sampler}}, {"channels", {{{"sampler", 0}, {"target", target}}}}});
    }

    Result<Snapshot> open(const json& content) {
        folder.write("a.bin", blob);
        json whole = content;
        whole["buffers"] = {{{"uri", "a.bin"}, {"byteLength", blob.size()}}};
        request.path = folder.write("a.gltf", whole.dump());
        Scene scene;
        return open_model(scene, request).transform([&](Entity) { return take_snapshot(scene); });
    }

    Shapes shapes() { return *flatten(value_or_fail(open(file))); }
    Geometry geometry() { return *shapes().geometries.at(0).geometry; }

    json file = json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}]})");
    std::string blob;
    Folder folder;
    ModelRequest request;
};

TEST_F(Gltf, ASplatFallsOffAsAGaussianAlongItsOwnAxes) {
    const auto give = [&](const char* name, const char* type, const std::vector<float>& values) {
        primitive()["attributes"][formatted("KHR_gaussian_splatting:{}", name)] = accessor(type, values);
    };
    primitive() = {{"mode", 0}, {"extensions", {{"KHR_gaussian_splatting", {{"colorSpace", "lin_rec709_display"}}}}}};
    primitive()["attributes"]["POSITION"] = accessor<float>("VEC3", {0, 0, 0});
    give("ROTATION", "VEC4", {0, 0, 0.70711f, 0.70711f});
    give("SCALE", "VEC3", {0.5f, 0.25f, 0.001f});
    give("SH_DEGREE_0_COEF_0", "VEC3", {1, 0, -9});
    EXPECT_THAT(message_of(open(file)), HasSubstr("attributes: its splats lack KHR_gaussian_splatting:OPACITY"));
    give("OPACITY", "SCALAR", {0.8f});
    ASSERT_TRUE(open(file));
    for (const Way way : {Way(Mode::path), cpu_raster}) {
        Set set(way);
        set.settings.resolution = uvec2(128);
        value_or_fail(open_model(set.scene, request));
        const Image<vec4> image = set.radiance();
        const vec3 middle = 0.8f * vec3(0.782f, 0.5f, 0);
        EXPECT_TRUE(near(around(image, {0, 0}, 0.05f), middle, 0.05f));
        EXPECT_TRUE(near(around(image, {0, 0.5f}, 0.05f), middle * std::exp(-0.5f), 0.05f));
        EXPECT_TRUE(near(around(image, {0.25f, 0}, 0.05f), middle * std::exp(-0.5f), 0.05f));
    }
}

TEST_F(Gltf, GivesEveryTextureOfEveryExtensionItsOwnSetAndTransform) {
    value_or_fail(save_image(folder / "a.png", Image<Rgba8>(uvec2(1)), false));
    file["images"] = {{{"uri", "a.png"}}};
    file["textures"] = {{{"source", 0}}};
    primitive()["material"] = 0;
    const std::array<std::pair<Slot, const char*>, 10> textures{
        {{Slot::base_colour, "pbrSpecularGlossiness/diffuse"},
         {Slot::specular_colour, "pbrSpecularGlossiness/specularGlossiness"},
         {Slot::thickness, "volume/thickness"},
         {Slot::sheen_colour, "sheen/sheenColor"},
         {Slot::sheen_roughness, "sheen/sheenRoughness"},
         {Slot::iridescence, "iridescence/iridescence"},
         {Slot::film_thickness, "iridescence/iridescenceThickness"},
         {Slot::anisotropy, "anisotropy/anisotropy"},
         {Slot::translucency, "diffuse_transmission/diffuseTransmission"},
         {Slot::translucent_colour, "diffuse_transmission/diffuseTransmissionColor"}}};
    file["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = {1, 0, 0, 1};
    for (const auto& [slot, name] : textures) {
        file["materials"][0][Pointer(formatted("/extensions/KHR_materials_{}Texture", name))] = {
            {"index", 0},
            {"texCoord", static_cast<int>(slot) % 2},
            {"extensions", {{"KHR_texture_transform", {{"rotation", slot}}}}}};
    }
    const Material material = (*value_or_fail(open(file)).materials)[MaterialId(0)];
    EXPECT_EQ(material.base_colour, vec4(1));
    for (const auto& [slot, name] : textures) {
        EXPECT_TRUE(material.texture(slot).image) << name;
        EXPECT_EQ(material.texture(slot).uv_set, static_cast<int>(slot) % 2) << name;
        EXPECT_EQ(material.texture(slot).rotation, static_cast<float>(slot)) << name;
    }
}

TEST_F(Gltf, ReadsQuantisedAndInterleavedValues) {
    primitive()["attributes"]["POSITION"] = accessor<int16_t>("VEC3", {-32768, 0, 0, 9, 32767, 0, 0, 9, 0, 32767, 0, 9},
                                                              {{"normalized", true}, {"count", 3}});
    file["bufferViews"].back()["byteStride"] = 8;
    primitive()["attributes"]["COLOR_0"] = accessor("VEC4", std::vector<uint8_t>(12, 51), {{"normalized", true}});
    const Geometry read = geometry();
    EXPECT_EQ(read.bounds.low, vec3(-1, 0, 0));
    EXPECT_EQ(read.bounds.high, vec3(1, 1, 0));
    EXPECT_FLOAT_EQ(read.extras.at(2).colour.a, 0.2f);
}

TEST_F(Gltf, ASparseAccessorReplacesOnlyItsOwnElements) {
    file["accessors"][0]["sparse"] = {{"count", 1},
                                      {"indices", {{"bufferView", view<uint8_t>({2})}, {"componentType", 5121}}},
                                      {"values", {{"bufferView", view<float>({0, 7, 0})}}}};
    EXPECT_EQ(shapes().bounds.high, dvec3(1, 7, 0));
}

TEST_F(Gltf, StripsAndFansKeepOneWinding) {
    for (const auto& [mode, order] : {std::pair{5, std::vector<uint16_t>{0, 1, 3, 2}}, {6, {0, 1, 2, 3}}}) {
        primitive() = {{"mode", mode},
                       {"indices", accessor("SCALAR", order)},
                       {"attributes", {{"POSITION", accessor<float>("VEC3", {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0})}}}};
        const Geometry read = geometry();
        ASSERT_EQ(read.triangles.size(), 2);
        for (const uvec3& t : read.triangles) {
            const auto at = [&](uint32_t i) { return read.vertices[i].position; };
            EXPECT_EQ(glm::cross(at(t.y) - at(t.x), at(t.z) - at(t.x)), vec3(0, 0, 1));
        }
    }
}

TEST_F(Gltf, MorphsComeBeforeSkinsWhichIgnoreTheirNode) {
    primitive()["targets"] = {{{"POSITION", accessor<float>("VEC3", {0, 0, 0, 4, 0, 0, 0, 0, 0})}}};
    primitive()["attributes"]["JOINTS_0"] = accessor("VEC4", std::vector<uint8_t>(12, 0));
    primitive()["attributes"]["WEIGHTS_0"] = accessor<float>("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    file["nodes"] = json::parse(R"([{"mesh": 0, "skin": 0, "translation": [0, 50, 0]}, {"scale": [2, 2, 2]}])");
    file["skins"] = {{{"joints", {1}}}};
    animate({{"node", 0}, {"path", "weights"}}, "SCALAR", {0, 1});
    request.time = 1;
    EXPECT_EQ(shapes().bounds.high, dvec3(6, 2, 0));
}

TEST_F(Gltf, APointerAnimatesAMaterialOfAVariant) {
    file["materials"] = json::parse(R"([{}, {"name": "gold"}])");
    file["extensions"]["KHR_materials_variants"]["variants"] = {{{"name", "rich"}}};
    primitive()["material"] = 0;
    primitive()["extensions"]["KHR_materials_variants"]["mappings"] = {{{"material", 1}, {"variants", {0}}}};
    const json pointer{{"pointer", "/materials/1/pbrMetallicRoughness/roughnessFactor"}};
    animate({{"path", "pointer"}, {"extensions", {{"KHR_animation_pointer", pointer}}}}, "SCALAR", {0, 1});
    request = {.time = 0.5f, .variant = "rich"};
    const Snapshot read = value_or_fail(open(file));
    EXPECT_EQ((*read.materials)[read.still->geometries.at(0).material].roughness, 0.25f);
    request.variant = "poor";
    EXPECT_THAT(message_of(open(file)), HasSubstr("it has rich"));
}

TEST_F(Gltf, InstancesAreDrawnUnlessTheirNodeIsHidden) {
    file["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
        accessor<float>("VEC3", {0, 0, 0, 0, 0, 5});
    EXPECT_EQ(shapes().bounds.high, dvec3(1, 1, 5));
    file["nodes"][0]["extensions"]["KHR_node_visibility"]["visible"] = false;
    EXPECT_TRUE(shapes().geometries.empty());
}

TEST_F(Gltf, ASceneAndAnAnimationAreChosenByNameOrNumber) {
    file["nodes"].push_back({{"mesh", 0}, {"scale", {3, 3, 3}}});
    file["scenes"].push_back({{"name", "large"}, {"nodes", {1}}});
    animate({{"node", 1}, {"path", "translation"}}, "VEC3", {0, 0, 0, 0, 0, 5});
    animate({{"node", 1}, {"path", "translation"}}, "VEC3", {0, 0, 0, 0, 0, 7});
    file["animations"][1]["name"] = "run";
    request = {.options = {.scene = "large"}, .time = 2};
    for (const auto& [animation, z] : {std::pair{"", 5}, {"run", 7}, {"0", 5}, {"none", 0}}) {
        request.animation = animation;
        EXPECT_EQ(shapes().bounds.high, dvec3(3, 3, z)) << animation;
    }
    request.animation = "walk";
    EXPECT_THAT(message_of(open(file)), HasSubstr("1 'run'"));
    request.options.scene = "2";
    EXPECT_THAT(message_of(open(file)), HasSubstr("1 'large'"));
}

TEST_F(Gltf, APointerAnimatesAMeshsWeights) {
    primitive()["targets"] = {{{"POSITION", accessor<float>("VEC3", {0, 0, 0, 4, 0, 0, 0, 0, 0})}}};
    animate({{"path", "pointer"}, {"extensions", {{"KHR_animation_pointer", {{"pointer", "/meshes/0/weights"}}}}}},
            "SCALAR", {0, 1});
    request.time = 1;
    EXPECT_EQ(shapes().bounds.high.x, 3);
}

TEST_F(Gltf, PointsAndLinesHaveAWidthAndAnUnlitMaterialThatIsStillAnimated) {
    file["materials"] = {json::object()};
    primitive()["material"] = 0;
    const json pointer{{"pointer", "/materials/0/pbrMetallicRoughness/baseColorFactor"}};
    animate({{"path", "pointer"}, {"extensions", {{"KHR_animation_pointer", pointer}}}}, "VEC4",
            {0, 1, 0, 1, 0, 1, 0, 1});
    file["nodes"][0]["scale"] = {100, 100, 100};
    request.options.line_width = 2;
    // By mode: three points, one line, a loop and a strip.
    for (const auto& [mode, triangles] : {std::pair{0, 3 * 12}, {1, 8}, {2, 3 * 8}, {3, 2 * 8}}) {
        primitive()["mode"] = mode;
        const Snapshot read = value_or_fail(open(file));
        EXPECT_EQ(read.still->triangles, triangles);
        EXPECT_NEAR(read.still->bounds.size().z, 2, 0.5);
        const Material& material = (*read.materials)[read.still->geometries.at(0).material];
        EXPECT_TRUE(material.unlit && material.base_colour == vec4(0, 1, 0, 1));
    }
}

TEST_F(Gltf, APrimitiveKeepsOnlyTheVerticesThatItUsesAndIsReadOnce) {
    const std::vector<float> many(std::from_range, std::views::iota(0, 3000));
    primitive() = {{"attributes", {{"POSITION", accessor("VEC3", many)}}},
                   {"indices", accessor<uint16_t>("SCALAR", {900, 5, 70})}};
    file["meshes"][0]["primitives"].push_back(json(primitive()));
    const Shapes read = shapes();
    EXPECT_EQ(read.geometries.at(0).geometry, read.geometries.at(1).geometry);
    EXPECT_EQ(read.geometries[0].geometry->vertices.size(), 3);
    EXPECT_EQ(read.bounds.high, dvec3(2700, 2701, 2702));
}

TEST_F(Gltf, VerticesFarFromTheirOriginAreBroughtNearIt) {
    primitive()["attributes"]["POSITION"] = accessor<float>("VEC3", {4e6f, 0, 0, 4e6f + 1, 0, 0, 4e6f, 1, 0});
    EXPECT_LT(glm::length(geometry().bounds.high), 10);
    EXPECT_EQ(shapes().bounds.high, dvec3(4e6 + 1, 1, 0));
}

TEST_F(Gltf, AMaterialMayUseAnyTwoUvSets) {
    value_or_fail(save_image(folder / "a.png", Image<Rgba8>(uvec2(1)), false));
    file.update(json::parse(R"({"images": [{"uri": "a.png"}], "textures": [{"source": 0}], "materials": [
        {"emissiveTexture": {"index": 0, "texCoord": 4}, "occlusionTexture": {"index": 0, "texCoord": 2}}]})"));
    primitive()["material"] = 0;
    for (int set = 0; set < 5; ++set)
        primitive()["attributes"][formatted("TEXCOORD_{}", set)] = accessor("VEC2", std::vector<uint8_t>(6, set));
    EXPECT_EQ((*value_or_fail(open(file)).materials)[0].texture(Slot::emission).uv_set, 1);
    const Geometry read = geometry();
    EXPECT_EQ(vec2(read.vertices[0].uv.x, read.extras.at(0).uv.x), vec2(2, 4));
}

TEST_F(Gltf, PythonsWordsForStrayNumbersAreRead) {
    file["nodes"][0]["name"] = "\"NaN";
    ASSERT_TRUE(open(file));
    folder.write("a.gltf", R"({"extras": [NaN, -Infinity], )" + read(request.path).substr(1));
    EXPECT_EQ(value_or_fail(load_model(request.path))->nodes[0].name, "\"NaN");
}

TEST_F(Gltf, MeshesThatWouldNotFitInMemoryAreRefusedUnread) {
    file["accessors"].push_back({{"componentType", 5126}, {"type", "VEC3"}, {"count", 1 << 28}});
    primitive() = {{"attributes", {{"POSITION", 1}}}, {"targets", json(5000, {{"POSITION", 1}})}};
    EXPECT_THAT(message_of(open(file)), HasSubstr("out of memory: its meshes would take"));
}

TEST_F(Gltf, AnErrorNamesTheFileAndThePlace) {
    for (const auto& [pointer, value, said] : {std::tuple<std::string, json, std::string>{"/nodes/0/mesh", 4, "mesh"},
                                               {"/nodes/0/children", {0}, "nodes"},
                                               {"/accessors/0/count", 4, "accessors"},
                                               {"/accessors/0/count", 1LL << 40, "accessors"},
                                               {"/bufferViews/0/byteOffset", 64, "bufferViews"},
                                               {"/extensionsRequired", {"EXT_future"}, "EXT_future"}}) {
        json broken = file;
        broken[Pointer(pointer)] = value;
        EXPECT_THAT(message_of(open(broken)), ::testing::AllOf(HasSubstr("a.gltf"), HasSubstr(said))) << pointer;
    }
}

TEST_F(Gltf, AnyWrongValueLoadsSoundlyOrIsRefused) {
    primitive()["indices"] = accessor<uint16_t>("SCALAR", {0, 1, 2});
    primitive()["targets"] = {{{"POSITION", 0}}};
    animate({{"node", 0}, {"path", "translation"}}, "VEC3", {0, 0, 0, 1, 1, 1});
    const json values = json::parse(R"([null, -1, 0, 1, 2, 3, 5121, 4294967296, 1e300, 0.5, "MAT4", [], {}, true])");
    const json places = file.flatten();
    for (const auto& place : places.items()) {
        for (const json& value : values) {
            json broken = file;
            broken[Pointer(place.key())] = value;
            const Result<Snapshot> read = open(broken);
            EXPECT_TRUE(read ? is_finite(flatten(*read)->bounds.size()) : read.error().message.contains("a.gltf"))
                << place.key() << " = " << value;
        }
    }
}

}  // namespace
}  // namespace candela::testing
