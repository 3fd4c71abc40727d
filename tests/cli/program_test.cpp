#include "support/program.h"

#include <csignal>

#include <nlohmann/json.hpp>

#include "io/image_file.h"

namespace candela::testing {
namespace {

using ::testing::AllOf;

TEST_F(Program, RendersAModelWithNoFlagsButItsSize) {
    folder.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    ASSERT_EQ(run({"render", "a.obj", "-o", "new/a.png", "--resolution=48,32"}), 0) << said;
    EXPECT_THAT(said, AllOf(HasSubstr("48x32"), HasSubstr("exposure 0")));
    const Image<vec4> picture = value_or_fail(load_radiance(folder / "new/a.png"));
    EXPECT_EQ(picture.size(), uvec2(48, 32));
    EXPECT_NEAR((picture[20, 20].g), 0.55, 0.25);
}

TEST_F(Program, ABrokenFileIsStatusOneAndLeavesTheOldPicture) {
    folder.write("a.glb", read(example).substr(0, 50000));
    folder.write("a.png", "the old picture");
    EXPECT_EQ(run({"render", "a.glb", "-o", "a.png"}), 1);
    EXPECT_THAT(said, HasSubstr("a.glb"));
    EXPECT_EQ(read(folder / "a.png"), "the old picture");
}

TEST_F(Program, RunningOutOfDiskOrMemoryIsAMessageAndLeavesTheOldPicture) {
    folder.write("a.pfm", "the old picture");
    for (const auto& [limit, size, cause] :
         {std::tuple{"-f 8", "64,64", "a.pfm: can't write it"}, {"-d 1000000", "16000,16000", "out of memory"}}) {
#ifdef __SANITIZE_ADDRESS__
        if (limit[1] == 'd') continue;  // The sanitiser's own tables are past any such limit.
#endif
        Process shell({"bash", "-c", formatted(R"(ulimit {}; exec "$@")", limit), "-", CANDELA_PROGRAM, "render",
                       example, "-o", "a.pfm", "--device=cpu", "--samples=1", "--resolution", size},
                      folder / "said");
        EXPECT_EQ(shell.finish(), 1);
        EXPECT_THAT(shell.said(), HasSubstr(cause));
        EXPECT_EQ(read(folder / "a.pfm"), "the old picture");
        EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(folder / "")), 2);
    }
}

TEST_F(Program, AWrongCommandLineIsStatusTwoAndNamesTheFault) {
    for (const auto& [flag, named] : {std::pair{"--samples=many", "--samples"},
                                      {"--sampels=4", "--sampels"},
                                      {"--camera=side", "'front'"},
                                      {"--set=path.filter=gauss", "tent"},
                                      {"--background=transparent", ".png"}}) {
        EXPECT_EQ(run({"render", example, "-o", "a.jpg", flag}), 2) << flag;
        EXPECT_THAT(said, HasSubstr(named));
    }
    EXPECT_FALSE(exists(folder / "a.jpg"));
}

TEST_F(Program, CtrlCKeepsThePictureSoFarUnderAnotherName) {
    folder.write("a.png", "the old picture");
    start({"render", example, "-o", "a.png", "--resolution=8,8", "--samples=16000000", "--time-limit=120"});
    ASSERT_TRUE(eventually([&] { return catches(SIGINT); }));
    kill(child->id(), SIGINT);
    EXPECT_EQ(finish(), 130);
    EXPECT_EQ(read(folder / "a.png"), "the old picture");
    EXPECT_EQ(value_or_fail(load_radiance(folder / "a.partial.png")).size(), uvec2(8));
}

TEST_F(Program, InfoCountsWhatAModelHolds) {
    folder.write("a.obj", "v 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 0\nf 1 2 3 4\n");
    ASSERT_EQ(run({"info", "a.obj", "--json"}), 0);
    const auto info = nlohmann::json::parse(said);
    EXPECT_EQ(info["triangles"], 2);
    EXPECT_EQ(info["bounds"]["max"], nlohmann::json({2, 3, 0}));
}

TEST_F(Program, AutoNeverTakesASoftwareDriverAndDoctorSaysWhy) {
    EXPECT_EQ(run({"render", example, "-o", "a.png", "--mode=raster", "--resolution=16,16"}), 0);
    EXPECT_THAT(said, HasSubstr("on CPU"));
    EXPECT_EQ(run({"render", example, "-o", "a.png", "--mode=forward"}), 1);
    EXPECT_THAT(said, HasSubstr("--device gpu"));
    EXPECT_EQ(run({"doctor"}), 0);
    EXPECT_THAT(said, AllOf(HasSubstr("llvmpipe"), HasSubstr("only a software driver")));
}

TEST_F(Program, BenchmarkWritesPercentilesAndPassesUnlessItDrewNothing) {
    Words words{"benchmark",  example,        "-o",
                "out",        "--device=gpu", "--resolution=32,32",
                "--frames=3", "--warm-up=1",  "--set=raster.probes=64"};
    ASSERT_EQ(run(words), 0) << said;
    const auto summary = nlohmann::json::parse(read(folder / "out/summary.json"));
    EXPECT_EQ(summary["frames"], 3);
    EXPECT_GE(summary["frame_ms"]["p99"], summary["device_ms"]["p50"]);
    EXPECT_GT(summary["passes"][0]["triangles"], 1000);
    EXPECT_GT(nlohmann::json::parse(read(folder / "out/trace.json"))["traceEvents"].size(), 10);
    words.insert(words.end(), {"--compare=out", "--set=raster.occlusion=off"});
    ASSERT_EQ(run(words), 0) << said;
    EXPECT_THAT(said, AllOf(::testing::ContainsRegex("occlusion .* -100%"),
                            HasSubstr(R"(raster.occlusion was "auto", and is "off")")));
    words.emplace_back("--camera-target=0,9,2");
    EXPECT_EQ(run(words), 1);
    EXPECT_THAT(said, HasSubstr("nothing was in view"));
}

TEST_F(Program, BenchmarkNeedsNoVulkanDriver) {
    Process program(
        {CANDELA_PROGRAM, "benchmark", example, "-o", "out", "--resolution=32,32", "--frames=3", "--warm-up=1"},
        folder / "said", {"VK_DRIVER_FILES=none"});
    ASSERT_EQ(program.finish(), 0) << program.said();
    const auto summary = nlohmann::json::parse(read(folder / "out/summary.json"));
    EXPECT_EQ(summary["device"], "CPU");
    EXPECT_EQ(summary["frames"], 3);
}

TEST_F(Program, BenchmarkRefusesToCompareWithWhatIsNotASummary) {
    folder.write("a.json", R"({"frame_ms": 3})");
    EXPECT_EQ(run({"benchmark", example, "-o", "out", "--device=gpu", "--compare=a.json"}), 1);
    EXPECT_THAT(said, HasSubstr("a.json: this is not a benchmark's summary"));
}

TEST_F(Program, ADamagedCacheIsMadeAgainAndChangesNoPicture) {
    const Words words{"render",
                      example,
                      "-o",
                      "a.pfm",
                      "--mode=raster",
                      "--device=gpu",
                      "--resolution=24,16",
                      "--samples=1",
                      "--set=raster.probes=2000"};
    ASSERT_EQ(run(words), 0) << said;
    const std::string first = read(folder / "a.pfm");
    std::map<std::string, std::string> entries;
    for (const auto& entry : std::filesystem::directory_iterator(folder / "cache/candela"))
        entries["cache/candela/" + entry.path().filename().string()] = read(entry.path());
    ASSERT_EQ(run(words), 0) << said;
    EXPECT_EQ(read(folder / "a.pfm"), first);

    for (const auto& [name, content] : entries) folder.write(name, content.substr(0, content.size() - 1));
    ASSERT_EQ(run(words), 0) << said;
    EXPECT_EQ(read(folder / "a.pfm"), first);
    const auto pipelines = entries.lower_bound("cache/candela/pipelines");
    ASSERT_NE(pipelines, entries.end());
    EXPECT_EQ(read(folder / pipelines->first), pipelines->second);
}

TEST_F(Program, ViewWithNoDisplaySaysSo) {
    EXPECT_EQ(run({"view", example}), 1);
    EXPECT_THAT(said, HasSubstr("no display"));
}

TEST_F(Program, TheManualListsTodaysSettings) {
    ASSERT_EQ(run({"settings"}), 0);
    EXPECT_TRUE(read(CANDELA_SOURCE "/docs/settings.md").contains(said)) << "paste in what `candela settings` prints";
}

}  // namespace
}  // namespace candela::testing
