#include "core/fields.h"
#include "support/screen.h"

namespace candela::testing {
namespace {

constexpr const char* card = "mtllib card.mtl\nusemtl paint\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n";

// It shows a red card in the dark.
class Viewer : public OnScreen {
protected:
    void start(Words more = {}, Words variables = {}) {
        folder.write("card.obj", card);
        paint("1 0 0");
        more.insert(more.begin(), {CANDELA_PROGRAM, "view", "card.obj", "--device=gpu", "--resolution=480,320",
                                   "--environment=0,0,0", "--camera-position=0,0,10", "--camera-target=0,0,0",
                                   "--exposure=0", "--tonemap=none", "--quality=low", "--set=raster.probes=0",
                                   "--set=raster.antialiasing=off", "--set=raster.render_scale=1"});
        open_window(more, std::move(variables), "card.obj - ");
    }

    void paint(const std::string& colour) { folder.write("card.mtl", "newmtl paint\nKd 0 0 0\nKe " + colour + "\n"); }
    // Its position, which the C key prints.
    dvec3 camera() {
        const size_t before = program->said().size();
        act({"key", "c"});
        std::string line;
        EXPECT_TRUE(eventually([&] { return (line = program->said().substr(before)).contains("--fov"); }));
        const size_t first = line.find("position=") + 9;
        return TextForm<dvec3>::parse(line.substr(first, line.find(' ', first) - first), {});
    }

    bool holds_still() {
        const dvec3 before = camera();
        act({"sleep", "0.4"});
        return camera() == before;
    }

    const Words mocked{"LD_PRELOAD=" CANDELA_MOCK_DRIVER, "ASAN_OPTIONS=verify_asan_link_order=0"};
};

TEST_F(Viewer, OrbitsZoomsPansFramesAndSwitchesModes) {
    ASSERT_NO_FATAL_FAILURE(start());
    act({"key", "h"});
    EXPECT_TRUE(shows(240, 160, red));
    EXPECT_EQ(camera(), dvec3(0, 0, 10));
    act({"click", "4"});
    EXPECT_NEAR(camera().z, 8.5, 1e-5);

    // The card's right edge is 52 pixels from the middle, and stays as far from the pointer.
    act({"mousemove", "260", "160", "mousedown", "2", "mousemove", "360", "200", "mouseup", "2", "mousemove", "10",
         "300"});
    EXPECT_TRUE(shows(389, 200, red));
    EXPECT_TRUE(shows(395, 200, black));

    act({"key", "f"});
    EXPECT_TRUE(shows(240, 30, red));
    const dvec3 framed = camera();
    act({"mousemove", "440", "160", "mousedown", "1", "mousemove", "390", "160", "mouseup", "1"});
    const dvec3 orbited = camera();
    EXPECT_GT(orbited.x, 1);
    EXPECT_NEAR(glm::length(orbited), glm::length(framed), 1e-4);

    for (const auto& [key, mode] : {std::pair{"2", "forward"}, {"3", "path"}, {"4", "hybrid"}}) {
        act({"key", key});
        EXPECT_TRUE(titled(mode));
        EXPECT_TRUE(shows(240, 160, red));
    }
    EXPECT_EQ(quit(), 0);
}

TEST_F(Viewer, ShowsTheCpusPictureWithOnlyASoftwareDriverOrNone) {
    for (const Words& variables : {Words{}, Words{"VK_DRIVER_FILES=none"}}) {
        ASSERT_NO_FATAL_FAILURE(start({"--device=auto"}, variables));
        EXPECT_TRUE(titled("raster"));
        act({"key", "h"});
        EXPECT_TRUE(shows(240, 160, red));
        act({"key", "3"});
        EXPECT_TRUE(titled("path"));
        paint("0 1 0");
        EXPECT_TRUE(shows(240, 160, green));
        EXPECT_EQ(quit(), 0);
    }
}

TEST_F(Viewer, LetsGoOfKeysAndTheMouseWhenTheOverlayOrAnotherWindowTakesThem) {
    ASSERT_NO_FATAL_FAILURE(start());
    act({"keydown", "w"});
    EXPECT_TRUE(eventually([&] { return camera().z < 10; }));
    act({"keyup", "w"});
    EXPECT_TRUE(holds_still());

    // The releases go to the root window, so the viewer never hears them.
    const std::string root = last_line(act({"search", "--maxdepth", "0", "--name", ""}));
    act({"keydown", "s", "mousedown", "3", "sleep", "0.5", "windowfocus", root, "sleep", "1", "mousemove", "600",
         "450"});
    EXPECT_TRUE(
        eventually([&] { return act({"mousemove", "600", "450", "getmouselocation"}).starts_with("x:600 y:450"); }));
    act({"keyup", "s", "mouseup", "3", "mousemove", "440", "160", "windowfocus", "--sync", window, "sleep", "0.5"});
    EXPECT_TRUE(holds_still());

    // Keys that are typed into the model picker open a model, and don't fly.
    folder.write("wasd.obj", card);
    const dvec3 before = camera();
    const auto click = [&](const char* y) {
        act({"mousemove", "100", y, "sleep", "0.5", "click", "1", "sleep", "0.7"});
    };
    act({"mousemove", "100", "48", "sleep", "0.5", "click", "4", "sleep", "0.2"});
    EXPECT_EQ(camera(), before);
    click("48");
    click("76");
    act({"type", "--delay", "60", "wasd.obj"});
    act({"key", "Return"});
    EXPECT_TRUE(titled("wasd.obj - raster"));
    act({"mousemove", "440", "160", "sleep", "0.5"});
    EXPECT_TRUE(holds_still());
    EXPECT_EQ(quit(), 0);
}

TEST_F(Viewer, ReloadsWhatIsSavedAndSurvivesABadModelResizingAndHiding) {
    ASSERT_NO_FATAL_FAILURE(start());
    act({"key", "h"});
    paint("0 1 0");
    EXPECT_TRUE(shows(240, 160, green));
    folder.write("card.obj", "v 0 0 0\nf 1 2 9\n");
    EXPECT_TRUE(says("card.obj: line 2"));
    EXPECT_TRUE(shows(240, 160, green));
    paint("1 0 0");
    folder.write("card.obj", card);
    EXPECT_TRUE(shows(240, 160, red));

    act({"windowsize", window, "1", "1", "sleep", "0.5", "windowsize", window, "200", "400"});
    EXPECT_TRUE(shows(100, 200, red));
    act({"windowunmap", "--sync", window});
    EXPECT_TRUE(shows(100, 200, black));
    paint("0 1 0");
    act({"sleep", "0.5", "windowmap", "--sync", window, "windowmove", window, "0", "0", "windowfocus", "--sync",
         window});
    EXPECT_TRUE(shows(100, 200, green));
    EXPECT_EQ(quit(), 0);
}

TEST_F(Viewer, UsesASavedShaderAndKeepsTheOldOneWhileItHasAnError) {
    for (const std::string part : {"gpu", "render", "shading"}) {
        std::filesystem::create_directories(folder / "src" / part);
        std::filesystem::copy(CANDELA_SOURCE "/src/" + part, folder / "src" / part,
                              std::filesystem::copy_options::recursive);
    }
    ASSERT_NO_FATAL_FAILURE(start({"--shaders=src"}));
    act({"key", "h"});
    const std::string included = read(folder / "src/render/raster/text/glow.h");
    folder.write("src/render/raster/text/glow.h",
                 included + "#define developed(pixel, lit, unlit) developed(pixel, lit.grba, unlit)\n");
    EXPECT_TRUE(shows(240, 160, green));
    folder.write("src/render/raster/text/glow.h", included + "nonsense\n");
    EXPECT_TRUE(says("error"));
    act({"click", "4", "click", "4"});
    EXPECT_TRUE(shows(295, 160, green));
    EXPECT_EQ(quit(), 0);
}

TEST_F(Viewer, SaysThatTheGpuWasLostAndExits) {
    ASSERT_NO_FATAL_FAILURE(start({}, mocked));
    folder.write("lose", "");
    act({"click", "4"});
    EXPECT_EQ(program->finish(), 1);
    EXPECT_THAT(program->said(), HasSubstr("candela: the GPU was lost"));
}

TEST_F(Viewer, TracesOnTheCpuWhatIsTooLargeForTheGpu) {
    ASSERT_NO_FATAL_FAILURE(start({"--device=auto", "--mode=path", "--set=gpu_memory=8"}, mocked));
    EXPECT_TRUE(says("so the CPU draws it")) << program->said();
    act({"key", "h"});
    EXPECT_TRUE(shows(240, 160, red));
    EXPECT_EQ(quit(), 0);
}

}  // namespace
}  // namespace candela::testing
