#include <csignal>

#include <nlohmann/json.hpp>

#include "io/image_file.h"
#include "support/program.h"

namespace candela::testing {
namespace {

using ::testing::ElementsAre;

// Or 0.
pid_t any_child_of(pid_t parent) {
    for (const std::filesystem::path& process : std::filesystem::directory_iterator("/proc")) {
        std::ifstream status(process / "stat");
        pid_t id = 0;
        pid_t its_parent = 0;
        std::string skipped;
        if (status >> id >> skipped >> skipped >> its_parent && its_parent == parent) return id;
    }
    return 0;
}

class Batches : public Program {
protected:
    Batches() {
        folder.write("in/a.obj", "mtllib a.mtl\nusemtl a\n" + triangle);
        folder.write("in/a.mtl", "newmtl a\nmap_Kd late.png\n");
        folder.write("in/deep/b.obj", triangle);
        folder.write("in/.hidden/c.obj", triangle);
    }

    static Words quick(Words words) {
        words.insert(words.begin(), {"render", "--resolution=24,16", "--samples=2", "--denoise=off", "--device=cpu"});
        return words;
    }

    // Each model's, from the lines of JSON.
    Words statuses(const Words& words, int expected = 0) {
        EXPECT_EQ(run(quick(words)), expected) << said;
        Words all;
        for (const auto line : std::views::split(said, '\n')) {
            if (std::string_view(line).starts_with('{')) all.push_back(nlohmann::json::parse(line)["status"]);
        }
        return all;
    }

    const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
};

TEST_F(Batches, GiveTheSamePicturesAsSingleRunsAndGoOnPastABadModel) {
    folder.write("in/bad.obj", "v 1 x\n");
    folder.write("list.txt", "\xef\xbb\xbf\"" + example + "\"\r\n\r\nlost.glb\r\n");
    EXPECT_THAT(statuses({"in", "--list=list.txt", "-o", "out/{path}.png"}, 1),
                ElementsAre("done", "failed", "done", "done", "failed"));
    EXPECT_THAT(said, ::testing::AllOf(HasSubstr("line 1"), HasSubstr("late.png"), HasSubstr("2 of 5 models failed")));
    for (const auto& [model, picture] :
         {std::pair<std::string, const char*>{"in/deep/b.obj", "out/deep/b.png"}, {example, "out/still_life.png"}}) {
        ASSERT_EQ(run(quick({model, "-o", "one.png"})), 0);
        EXPECT_TRUE(read(folder / "one.png") == read(folder / picture)) << model;
    }
}

TEST_F(Batches, AreRefusedBeforeAnyWorkWhereOutputsWouldClash) {
    folder.write("in/deep/a.obj", triangle);
    for (const Words& words : {Words{"in", "-o", "out/{name}.png"},
                               {"in", "-o", "out/a.png"},
                               {"in/a.obj", "--turntable=3", "-o", "out/{name}.png"},
                               {"in", "-o", "out/{path}.png", "--transforms=out/t.json"},
                               {"in", "-o", "out/{nmae}.png"}}) {
        EXPECT_THAT(statuses(words, 2), ElementsAre());
        EXPECT_FALSE(std::filesystem::exists(folder / "out"));
    }
}

TEST_F(Batches, ARerunMakesOnlyWhatIsMissingOrOutOfDate) {
    const Words words{"in", "-o", "out/{name}.png"};
    EXPECT_THAT(statuses(words), ElementsAre("done", "done"));
    EXPECT_THAT(statuses(words), ElementsAre("skipped", "skipped"));
    value_or_fail(save_image(folder / "in/late.png", Image<Rgba8>(uvec2(1)), false));
    EXPECT_THAT(statuses(words), ElementsAre("done", "skipped"));
    folder.write("in/a.mtl", "newmtl a\nKd 1 0 0\n");
    EXPECT_THAT(statuses(words), ElementsAre("done", "skipped"));
    folder.write("out/b.png", "damaged");
    EXPECT_THAT(statuses(words), ElementsAre("skipped", "done"));
    EXPECT_THAT(statuses({"in", "-o", "out/{name}.png", "--overwrite"}), ElementsAre("done", "done"));
    EXPECT_THAT(statuses({"in", "-o", "out/{name}.png", "--azimuth=5"}), ElementsAre("done", "done"));
}

TEST_F(Batches, ARunThatWasKilledGoesOnFromWhereItWas) {
    const Words words{"in/a.obj", "--turntable=60", "-o", "out/{frame}.png"};
    start(quick(words));
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(folder / "out/0003.png"); }));
    kill(child->id(), SIGKILL);
    finish();
    const auto written = std::filesystem::last_write_time(folder / "out/0001.png");
    EXPECT_EQ(statuses(words).size(), 1);
    EXPECT_EQ(std::filesystem::last_write_time(folder / "out/0001.png"), written);
    EXPECT_TRUE(std::filesystem::exists(folder / "out/0059.png"));
}

TEST_F(Batches, AModelThatEndsItsProcessIsReportedAndTheRestGoOn) {
    folder.write("in/slow.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{"camera": 0}, {}],
        "cameras": [{"type": "perspective"}], "buffers": [{"uri": "data:;base64,AAAAAABAHEYAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA="}],
        "bufferViews": [{"buffer": 0, "byteLength": 32}], "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "SCALAR", "count": 2},
            {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "type": "VEC3", "count": 2}],
        "animations": [{"samplers": [{"input": 0, "output": 1}], "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}]})");
    start(quick({"in/a.obj", "in/slow.gltf", "in/deep/b.obj", "--fps=10", "-o", "out/{name}{frame}.png"}));
    ASSERT_TRUE(eventually([&] { return child->said().contains("a.obj"); }));
    // The long model's process is killed, and so is the one that tries it again.
    pid_t worker = 0;
    for (int round = 0; round < 2; ++round) {
        const pid_t before = worker;
        ASSERT_TRUE(eventually([&] { return (worker = any_child_of(child->id())) != before && worker != 0; }));
        kill(worker, SIGKILL);
    }
    EXPECT_EQ(finish(), 1);
    EXPECT_THAT(said, ::testing::ContainsRegex(
                          R"(a.obj","status":"done.*slow.gltf","status":"crashed.*b.obj","status":"done)"));
}

TEST_F(Batches, ShardsTogetherMakeWhatOneRunWould) {
    ASSERT_EQ(statuses({example, "--turntable=5", "-o", "whole/{frame}.png"}).size(), 1);
    size_t models = 0;
    for (const char* shard : {"--shard=1/3", "--shard=2/3", "--shard=3/3"}) {
        statuses({example, "--turntable=5", "-o", "parts/{frame}.png", shard});
        EXPECT_THAT(said, ::testing::ContainsRegex(R"("written":[12],)"));
        const Words done = statuses({"in", example, "-o", "models/{name}.png", shard});
        EXPECT_THAT(done, ElementsAre("done"));
        models += done.size();
    }
    EXPECT_EQ(models, 3);
    for (int i = 0; i < 5; ++i)
        EXPECT_TRUE(read(folder / formatted("whole/000{}.png", i)) == read(folder / formatted("parts/000{}.png", i)))
            << i;
}

TEST_F(Batches, NoPictureReplacesAModelsOwnTexture) {
    value_or_fail(save_image(folder / "in/late.png", Image<Rgba8>(uvec2(1)), false));
    const std::string texture = read(folder / "in/late.png");
    folder.write("in/late.obj", read(folder / "in/a.obj"));
    EXPECT_EQ(run(quick({"in/a.obj", "-o", "in/late.png"})), 2);
    EXPECT_THAT(statuses({"in/late.obj", "-o", "in/{name}.png"}, 2), ElementsAre("failed"));
    EXPECT_EQ(read(folder / "in/late.png"), texture);
}

TEST_F(Batches, DepthUnprojectedWithTheWrittenCamerasLandsOnTheMesh) {
    // An octahedron about (5, 0, 0).
    folder.write("gem.obj",
                 "v 6 0 0\nv 4 0 0\nv 5 1 0\nv 5 -1 0\nv 5 0 1\nv 5 0 -1\nf 1 3 5\nf 3 2 5\nf 2 4 5\nf 4 1 5\nf 3 1 "
                 "6\nf 2 3 6\nf 4 2 6\nf 1 4 6\n");
    statuses(
        {"gem.obj", "--views=6", "--channel=depth", "-o", "set/depth/{frame}.pfm", "--transforms=set/transforms.json"});
    const nlohmann::json file = nlohmann::json::parse(read(folder / "set/transforms.json"));
    ASSERT_EQ(file["frames"].size(), 6);
    const auto matrix = [](const nlohmann::json& rows) {
        dmat4 result(1);
        for (size_t i = 0; i < rows.size() * rows.size(); ++i)
            result[static_cast<int>(i % rows.size())][static_cast<int>(i / rows.size())] =
                rows[i / rows.size()][i % rows.size()];
        return result;
    };
    for (const nlohmann::json& frame : file["frames"]) {
        const std::string pfm = read(folder / "set" / frame["file_path"].get<std::string>());
        const nlohmann::json& cv = frame["opencv"];
        int seen = 0;
        for (size_t i = 0; i < size_t{24} * 16; ++i) {
            float depth = 0;
            pfm.copy(reinterpret_cast<char*>(&depth), 4, pfm.size() - 4 * (size_t{24} * 16 - i));
            if (depth == 0) continue;
            ++seen;
            const dvec2 pixel = uvec2(i % 24, 15 - i / 24);
            const dvec2 aside =
                (pixel + 0.5 - dvec2(file["cx"].get<double>(), file["cy"].get<double>())) / file["fl_x"].get<double>();
            const dvec3 by_nerf =
                transform_point(matrix(frame["transform_matrix"]), dvec3(aside.x, -aside.y, -1) * double{depth});
            const dvec3 in_camera = glm::inverse(dmat3(matrix(cv["K"]))) * dvec3(pixel, 1) * double{depth};
            const dvec3 by_opencv =
                glm::transpose(dmat3(matrix(cv["R"]))) *
                (in_camera - dvec3(cv["t"][0].get<double>(), cv["t"][1].get<double>(), cv["t"][2].get<double>()));
            ASSERT_NEAR(glm::dot(glm::abs(by_nerf - dvec3(5, 0, 0)), dvec3(1)), 1, 1e-4);
            ASSERT_LT(glm::distance(by_nerf, by_opencv), 1e-6);
        }
        EXPECT_GT(seen, 30);
    }

    statuses({"gem.obj", "--cameras=set/transforms.json", "--channel=depth", "-o", "again/{camera}.pfm",
              "--transforms=again/transforms.json"});
    const nlohmann::json again = nlohmann::json::parse(read(folder / "again/transforms.json"));
    EXPECT_NEAR(again["fl_y"].get<double>(), file["fl_y"].get<double>(), 1e-4);
    EXPECT_LT(glm::distance(matrix(again["frames"][4]["transform_matrix"]) * dvec4(1),
                            matrix(file["frames"][4]["transform_matrix"]) * dvec4(1)),
              1e-6);
}

}  // namespace
}  // namespace candela::testing
