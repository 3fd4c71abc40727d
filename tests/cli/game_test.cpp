#include <csignal>
#include <thread>

#include <nlohmann/json.hpp>

#include "io/image_file.h"
#include "support/program.h"
#include "support/set.h"

namespace candela::testing {
namespace {

namespace fs = std::filesystem;

class Games : public Program {
protected:
    Games() { fs::copy(CANDELA_SOURCE "/examples/embers", folder / "p", fs::copy_options::recursive); }

    const std::string scene = "p/embers.candela";
};

TEST_F(Games, APackagePlaysToTheEndElsewhereWithAnEmptyEnvironment) {
    folder.write("p/models/unused.obj", "v 0 0 0\n");
    ASSERT_EQ(run({"package", scene, "-o", "out"}), 0) << said;
    const fs::path moved = folder / "it's $moved";
    fs::rename(folder / "out", moved);
    fs::rename(folder / "p/playthrough.jsonl", folder / "input");
    fs::remove_all(folder / "p");
    EXPECT_FALSE(exists(moved / "game/models/unused.obj"));
    for (const char* file : {"game/main.probes", "lib/X11-locale/locale.dir"}) EXPECT_TRUE(exists(moved / file));
    for (const char* library : {"embree", "lua", "sdl3", "glm"})
        EXPECT_THAT(read(moved / "licences/README.txt"), HasSubstr(formatted("\n{} ", library)));

    const auto play = [&](const std::string& frames) {
        Process game({"env", "-i", "LD_DEBUG=files", "LD_DEBUG_OUTPUT=loaded", "ASAN_OPTIONS=detect_leaks=0",
                      moved / "embers", "--headless", "--input=input", "--device=cpu", "--resolution=96,54",
                      "--every=800", "-o", frames + "{frame}.png"},
                     folder / "said");
        EXPECT_EQ(game.finish(), 0);
        EXPECT_THAT(game.said(), HasSubstr("ember 5 of 5\nthe beacon is lit"));
        return game.said();
    };
    EXPECT_EQ(play("a"), play("b"));
    EXPECT_TRUE(read(folder / "a1599.png") == read(folder / "b1599.png"));
    EXPECT_GT(distance(value_or_fail(load_radiance(folder / "a0799.png")),
                       value_or_fail(load_radiance(folder / "a1599.png"))),
              0.05);

    // No library came from the environment that it was built in.
    size_t logs = 0;
    for (const fs::path& log : fs::directory_iterator(folder / "")) {
        if (log.stem() != "loaded") continue;
        ++logs;
        EXPECT_THAT(read(log), ::testing::AllOf(HasSubstr("$moved/lib/libembree"),
                                                ::testing::Not(HasSubstr(CANDELA_SOURCE "/.env"))));
    }
    EXPECT_EQ(logs, 2);
}

TEST_F(Games, APackageNeverReplacesOtherFilesAndNeedsEveryAsset) {
    folder.write("out/notes.txt", "mine");
    EXPECT_EQ(run({"package", scene, "-o", "out"}), 2);
    EXPECT_EQ(run({"package", scene, "-o", "."}), 2);
    fs::remove(folder / "p/scripts/gate.lua");
    EXPECT_EQ(run({"package", scene, "-o", "new"}), 1);
    EXPECT_THAT(said, HasSubstr("scripts/gate.lua: it is missing"));
    EXPECT_EQ(read(folder / "out/notes.txt"), "mine");
}

TEST_F(Games, ARecordingOfARunPlaysTheSameAndAScriptsErrorIsTheStatus) {
    ASSERT_EQ(run({"play", scene, "--headless", "--input=p/playthrough.jsonl", "--frames=400", "--record=again"}), 0);
    const std::string first = said;
    EXPECT_THAT(first, HasSubstr("ember 2 of 5"));
    ASSERT_EQ(run({"play", scene, "--headless", "--input=again"}), 0);
    EXPECT_EQ(said, first);
    folder.write("p/scripts/gate.lua", "\nfunction update() gate() end");
    EXPECT_EQ(run({"play", scene, "--headless", "--frames=2"}), 1);
    EXPECT_THAT(said, HasSubstr("scripts/gate.lua:2: attempt to call a nil value"));
}

TEST_F(Games, EveryCommandThatTakesAModelTakesAScene) {
    ASSERT_EQ(run({"info", scene, "--json"}), 0);
    EXPECT_EQ(nlohmann::json::parse(said)["lights"], 6);
    const Words small{"--resolution=32,18", "--device=cpu", "--samples=2", "--denoise=off", "--set=raster.probes=8"};
    for (Words words :
         {Words{"render", scene, "-o", "a.png", "--hide=ember"},
          {"render", scene, "-o", "{channel}{frame}.exr", "--turntable=2", "--mode=raster", "--channel=colour,object"},
          {"benchmark", scene, "-o", "timed", "--frames=2", "--warm-up=0"}}) {
        words.append_range(small);
        EXPECT_EQ(run(words), 0) << said;
    }
    EXPECT_THAT(read(folder / "object0000.ids.json"), HasSubstr("gate post"));
    EXPECT_EQ(nlohmann::json::parse(read(folder / "timed/summary.json"))["settings"]["exposure"], "0.2");
}

TEST_F(Games, KillingASaveLeavesTheOldFileOrTheNewOne) {
    std::string old = R"({"candela": 1, "entities": [{"id": "first"})";
    for (int i = 0; i < 300; ++i) old += formatted(R"(, {{"id": "{}", "name": "{}"}})", i, std::string(20000, 'a'));
    folder.write("big/a.candela", old += "]}");
    ASSERT_EQ(run({"tidy", "big/a.candela"}), 0);
    const std::string fresh = read(folder / "big/a.candela");
    ASSERT_NE(fresh, old);
    Random random(1);
    for (int round = 0; round < 12; ++round) {
        const fs::path own = folder.write(formatted("{}/a.candela", round), old);
        start({"tidy", own});
        // The save begins when a second file appears, or when the first changes.
        for (std::error_code error; std::ranges::distance(fs::directory_iterator(own.parent_path())) == 1 &&
                                    fs::file_size(own, error) == old.size();)
            continue;
        std::this_thread::sleep_for(std::chrono::microseconds(random.below(1 << (round + 4))));
        kill(child->id(), SIGKILL);
        finish();
        const std::string left = read(own);
        ASSERT_TRUE(left == old || left == fresh) << round;
    }
}

TEST_F(Games, TheManualHasTodaysReferencePagesAndTheExampleIsTidy) {
    for (const std::string page : {"components", "scripting"}) {
        ASSERT_EQ(run({"reference", page}), 0);
        EXPECT_TRUE(read(CANDELA_SOURCE "/docs/" + page + ".md").ends_with(said))
            << "paste in what `candela reference " << page << "` prints";
    }
    ASSERT_EQ(run({"tidy", scene}), 0);
    EXPECT_EQ(said, "");
    EXPECT_TRUE(read(folder / scene) == read(CANDELA_SOURCE "/examples/embers/embers.candela"));
}

}  // namespace
}  // namespace candela::testing
