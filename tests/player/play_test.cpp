#include "player/play/devices.h"
#include "support/screen.h"

namespace candela::testing {
namespace {

// It shows a red wall, which turns green while G is held. The script prints each frame's step.
class Player : public OnScreen {
protected:
    void start(Words words, Words variables = {}) {
        folder.write(
            "a.candela",
            R"({"candela": 1, "project": {"title": "Wall", "fixed_exposure": 0, "tonemap": "none", "quality": "low"}, "entities": [
            {"camera": {}, "transform": {"translation": [0, 0, 3]}, "environment": {"kind": "even", "radiance": 0}},
            {"shape": {"size": [9, 9, 1], "colour": 0, "checker": 0, "emission": [1, 0, 0]}, "script": {"asset": "a.lua"}}]})");
        folder.write("a.lua", R"(function update(seconds)
            self.shape.emission = input.down("g") and {0, 1, 0} or {1, 0, 0}
            if input.pressed("mouse_left") then game.frame_cap = 20 end
            print(game.frame_cap, seconds)
        end)");
        words.insert(words.begin(),
                     {CANDELA_PROGRAM, "play", "a.candela", "--resolution=480,320", "--set=raster.probes=0"});
        variables.push_back("XDG_CONFIG_HOME=" + (folder / "config").string());
        open_window(words, variables, "Wall");
    }

    bool stands_still() {
        return eventually([&] {
            const std::string before = program->said();
            act({"sleep", "0.6"});
            return program->said() == before;
        });
    }

    void click(const char* x, const char* y) { act({"mousemove", x, y, "sleep", "0.4", "click", "1", "sleep", "0.4"}); }
};

TEST_F(Player, PlaysOnAGpuAndReloadsASavedScript) {
    ASSERT_NO_FATAL_FAILURE(start({"--device=gpu"}));
    EXPECT_TRUE(shows(20, 20, red));
    act({"keydown", "g"});
    EXPECT_TRUE(shows(20, 20, green));
    act({"keyup", "g"});
    folder.write("a.lua",
                 "self.shape.emission = {0, 0, 1} function update() if input.down('q') then game.quit(7) end end");
    EXPECT_TRUE(shows(20, 20, {0, 0, 255}));
    act({"key", "q"});
    EXPECT_EQ(program->finish(), 7);
}

TEST_F(Player, KeepsToAScriptsCapAndStandsStillWhileHiddenWithNoVulkanDriver) {
    ASSERT_NO_FATAL_FAILURE(start({"--record=input"}, {"VK_DRIVER_FILES=none"}));
    EXPECT_TRUE(shows(20, 20, red));
    click("20", "20");
    act({"sleep", "1", "windowunmap", "--sync", window});
    EXPECT_TRUE(stands_still());
    const size_t before = program->said().size();
    act({"windowmap", "--sync", window, "windowfocus", "--sync", window});
    EXPECT_TRUE(eventually([&] { return program->said().size() > before; }));
    EXPECT_EQ(quit(), 0);

    // A slow machine only makes steps longer.
    std::vector<double> capped;
    std::istringstream lines(program->said());
    for (double cap = 0, seconds = 0; lines >> cap >> seconds;) {
        EXPECT_LE(seconds, 0.1);
        if (cap == 20) capped.push_back(seconds);
    }
    ASSERT_GT(capped.size(), 2);
    std::ranges::sort(capped);
    EXPECT_GT(capped[capped.size() / 2], 0.04);
    Process replay({CANDELA_PROGRAM, "play", "a.candela", "--headless", "--input=input"}, folder / "replayed");
    EXPECT_EQ(replay.finish(), 0);
    EXPECT_EQ(replay.said(), program->said());
}

TEST_F(Player, ItsSettingsScreenPausesTheGameAndIsRemembered) {
    ASSERT_NO_FATAL_FAILURE(start({}));
    EXPECT_TRUE(says("60\t"));
    act({"key", "Escape"});
    EXPECT_TRUE(stands_still());
    click("300", "109");
    click("300", "133");
    act({"key", "Escape"});
    EXPECT_TRUE(says("\n30\t"));
    EXPECT_EQ(quit(), 0);
    ASSERT_NO_FATAL_FAILURE(start({}));
    EXPECT_TRUE(eventually([&] { return program->said().starts_with("30\t"); }));
    EXPECT_EQ(quit(), 0);
}

TEST(InputDevices, AGamepadsTapCountsForOneFrameAndItsStickUntilItIsUnplugged) {
    player::InputDevices devices;
    devices.hear({.cbutton = {.type = SDL_CONTROLLERBUTTONDOWN, .button = SDL_CONTROLLER_BUTTON_A}});
    devices.hear({.cbutton = {.type = SDL_CONTROLLERBUTTONUP, .button = SDL_CONTROLLER_BUTTON_A}});
    devices.hear({.caxis = {.type = SDL_CONTROLLERAXISMOTION, .axis = SDL_CONTROLLER_AXIS_LEFTY, .value = -32768}});
    devices.hear({.caxis = {.type = SDL_CONTROLLERAXISMOTION, .axis = SDL_CONTROLLER_AXIS_RIGHTX, .value = 900}});
    EXPECT_EQ(devices.take_frame(1), (InputFrame{.seconds = 1, .down = {"pad_a"}, .axes = {0, -1}}));
    EXPECT_EQ(devices.take_frame(1), (InputFrame{.seconds = 1, .axes = {0, -1}}));
    devices.hear({.cdevice = {.type = SDL_CONTROLLERDEVICEREMOVED}});
    EXPECT_EQ(devices.take_frame(1), InputFrame{.seconds = 1});
    SDL_Quit();
}

}  // namespace
}  // namespace candela::testing
