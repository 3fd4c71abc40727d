#include <nlohmann/json.hpp>

#include "io/image_file.h"
#include "support/program.h"
#include "support/set.h"

namespace candela::testing {
namespace {

// A red card on the left, and a nearer, green one on the right that slides right at 1 m/s. A metre is 8 pixels at z =
// 0.
class Data : public Program {
protected:
    Data() {
        const std::array<float, 26> numbers{-1, -1, 0,  1, -1, 0, 1, 1, 0, -1, -1, 0, 1,
                                            1,  0,  -1, 1, 0,  0, 2, 0, 0, 2,  2,  0, 2};
        folder.write("a.bin", std::string_view(reinterpret_cast<const char*>(numbers.data()), sizeof(numbers)));
        folder.write("a.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1, 2]}],
            "nodes": [{"name": "left \"card\"", "mesh": 0, "translation": [-2, 0, 0]}, {"name": "right", "mesh": 1},
                      {"camera": 0, "translation": [0, 0, 10]}],
            "cameras": [{"type": "orthographic", "orthographic": {"xmag": 4, "ymag": 2, "znear": 1, "zfar": 20}}],
            "materials": [{"name": "red", "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0, 0, 1]}},
                          {"name": "green", "pbrMetallicRoughness": {"baseColorFactor": [0, 0.25, 0, 1]}}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]},
                       {"primitives": [{"attributes": {"POSITION": 0}, "material": 1}]}],
            "buffers": [{"uri": "a.bin", "byteLength": 104}], "bufferViews": [{"buffer": 0, "byteLength": 104}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 6},
                {"bufferView": 0, "byteOffset": 72, "componentType": 5126, "type": "SCALAR", "count": 2},
                {"bufferView": 0, "byteOffset": 80, "componentType": 5126, "type": "VEC3", "count": 2}],
            "animations": [{"samplers": [{"input": 1, "output": 2}],
                            "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}]})");
    }

    int render(Words words) {
        words.insert(words.begin(),
                     {"render", "a.gltf", "--resolution=64,32", "--time=1", "--samples=2", "--denoise=off"});
        return run(words);
    }

    // On the left card, on the right one, and on nothing.
    std::array<vec4, 3> read_exr(const std::string& name, const ChannelNames& channels) {
        const std::string bytes = read(folder / name);
        const Image<vec4> image = ExrFile(as_bytes(bytes)).read(channels);
        return {image[16, 16], image[40, 16], image[60, 2]};
    }

    void expect(const std::string& name, const ChannelNames& channels, const vec3& left, const vec3& right) {
        const auto found = read_exr(name, channels);
        EXPECT_TRUE(near(found[0], left, 1e-4f)) << name << " " << channels[0];
        EXPECT_TRUE(near(found[1], right, 1e-4f)) << name << " " << channels[0];
        EXPECT_EQ(found[2], vec4(0)) << name << " " << channels[0];
    }
};

TEST_F(Data, EveryChannelIsALayerOfOneExrInEitherMode) {
    for (const char* mode : {"--mode=path", "--mode=raster"}) {
        ASSERT_EQ(render({"-o", "all.exr", mode, "--channel=colour,depth,normal,albedo,object,material,motion"}), 0)
            << said;
        expect("all.exr", {"Z"}, {10, 0, 0}, {8, 0, 0});
        expect("all.exr", {"normal.X", "normal.Y", "normal.Z"}, {0, 0, 1}, {0, 0, 1});
        expect("all.exr", {"albedo.R", "albedo.G", "albedo.B"}, {0.5, 0, 0}, {0, 0.25, 0});
        expect("all.exr", {"motion.X", "motion.Y"}, vec3(0), {-8.0 / 30, 0, 0});
        const auto colours = read_exr("all.exr", {"R", "G", "B"});
        EXPECT_GT(colours[0].r, 2 * colours[0].g);

        const auto table = nlohmann::json::parse(read(folder / "all.ids.json"));
        const auto ids = read_exr("all.exr", {"object.id", "material.id"});
        const auto name = [&](const char* kind, float id) {
            return table[kind].at(static_cast<size_t>(id) - 1)["name"];
        };
        EXPECT_EQ(name("objects", ids[0].x), "left \"card\"");
        EXPECT_EQ(name("objects", ids[1].x), "right");
        EXPECT_EQ(name("materials", ids[0].y), "red");
        EXPECT_EQ(name("materials", ids[1].y), "green");
        EXPECT_EQ(ids[2], vec4(0));
    }
}

TEST_F(Data, ASequenceHasAFileForEachChannelAndMotionReachesTheFrameBefore) {
    ASSERT_EQ(render({"-o", "out/{channel}/{frame}.exr", "--channel=motion,object", "--fps=4", "--duration=0.5"}), 0)
        << said;
    expect("out/motion/0001.exr", {"R", "G", "B"}, vec3(0), {-2, 0, 0});
    EXPECT_EQ(read_exr("out/object/0000.exr", {"Y"}), read_exr("out/object/0001.exr", {"Y"}));
    EXPECT_THAT(read(folder / "out/object/0000.ids.json"), HasSubstr("right"));
}

TEST_F(Data, AnIdInAPngIsTheColourThatTheTableGives) {
    ASSERT_EQ(render({"-o", "{channel}.png", "--channel=colour,material"}), 0) << said;
    const MipChain picture = decode_texture(as_bytes(read(folder / "material.png")));
    const Rgba8 right = picture.level(0)[16 * 64 + 40];
    const auto entry = nlohmann::json::parse(read(folder / "material.ids.json"))["materials"][1];
    EXPECT_EQ(entry["name"], "green");
    EXPECT_EQ(entry["colour"], formatted("#{:02x}{:02x}{:02x}", right.r, right.g, right.b));
}

TEST_F(Data, AFormatThatWouldLoseSomeIsRefused) {
    EXPECT_EQ(render({"-o", "a.png", "--channel=colour,depth"}), 2);
    EXPECT_THAT(said, HasSubstr("{channel}"));
    EXPECT_EQ(render({"-o", "a.jpg", "--channel=object"}), 2);
    EXPECT_THAT(said, HasSubstr("blur the ids"));
}

}  // namespace
}  // namespace candela::testing
