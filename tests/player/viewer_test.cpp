// The real window, under Xvfb, with events from xdotool.

#include <bit>

#include "core/fields.h"
#include "core/text.h"
#include "support/process.h"

namespace candela::testing {
namespace {

constexpr const char* card = "mtllib card.mtl\nusemtl paint\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n";

// The window lies at the top left of a screen of its own, and shows a red card in the dark.
class Viewer : public ::testing::Test {
protected:
    void SetUp() override {
        const Words words{"Xvfb",   "-displayfd", "1",         "-screen", "0",       "640x480x24",
                          "-fbdir", ".",          "-nolisten", "tcp",     "-noreset"};
        if (!guarded([&] { screen = std::make_unique<Process>(words, folder / "screen"); }))
            GTEST_SKIP() << "Xvfb is not installed";
        // It may grumble before it gives its number.
        std::string last;
        ASSERT_TRUE(eventually([&] { return parse_number(last = last_line(screen->said())).has_value(); }));
        display = "DISPLAY=:" + last;
    }

    void start(Words more = {}, Words variables = {}) {
        folder.write("card.obj", card);
        paint("1 0 0");
        more.insert(more.begin(), {CANDELA_PROGRAM, "view", "card.obj", "--device=gpu", "--resolution=480,320",
                                   "--environment=0,0,0", "--camera-position=0,0,10", "--camera-target=0,0,0",
                                   "--exposure=0", "--tonemap=none", "--quality=low", "--set=raster.probes=0",
                                   "--set=raster.antialiasing=off", "--set=raster.render_scale=1"});
        variables.insert(variables.end(), {display, "SDL_VIDEODRIVER=x11"});
        viewer = std::make_unique<Process>(more, folder / "said", variables);
        ASSERT_TRUE(titled("card.obj - ")) << viewer->said();
        window = last_line(act({"search", "--name", "Candela"}));
        act({"windowmove", window, "0", "0", "windowfocus", "--sync", window, "mousemove", "440", "160"});
    }

    static std::string last_line(std::string_view text) {
        text = trim(text);
        return std::string(text.substr(text.rfind('\n') + 1));
    }

    std::string act(Words words) {
        words.insert(words.begin(), "xdotool");
        Process tool(words, folder / "tool", {display});
        tool.finish();
        return tool.said();
    }

    void paint(const std::string& colour) { folder.write("card.mtl", "newmtl paint\nKd 0 0 0\nKe " + colour + "\n"); }
    bool titled(const std::string& part) {
        return eventually([&] { return !act({"search", "--name", part}).empty(); });
    }
    bool says(const std::string& part) {
        return eventually([&] { return viewer->said().contains(part); });
    }

    // From the screen's memory, which is an XWD file of BGRX pixels.
    bool shows(uint32_t x, uint32_t y, const uvec3& colour) {
        return eventually([&] {
            const std::string dump = read(folder / "Xvfb_screen0");
            const auto word = [&](size_t i) {
                return std::byteswap(reinterpret_cast<const uint32_t*>(dump.data())[i]);
            };
            const auto* pixel =
                reinterpret_cast<const uint8_t*>(&dump.at(word(0) + 12 * word(19) + y * word(12) + 4 * x));
            return glm::distance(vec3(pixel[2], pixel[1], pixel[0]), vec3(colour)) < 8;
        });
    }

    // Its position, which the C key prints.
    dvec3 camera() {
        const size_t before = viewer->said().size();
        act({"key", "c"});
        std::string line;
        EXPECT_TRUE(eventually([&] { return (line = viewer->said().substr(before)).contains("--fov"); }));
        const size_t first = line.find("position=") + 9;
        return TextForm<dvec3>::parse(line.substr(first, line.find(' ', first) - first), {});
    }

    bool holds_still() {
        const dvec3 before = camera();
        act({"sleep", "0.4"});
        return camera() == before;
    }

    int quit() {
        act({"key", "ctrl+q"});
        return viewer->finish();
    }

    const uvec3 red{255, 0, 0};
    const uvec3 green{0, 255, 0};
    const uvec3 black{0};
    const Words mocked{"LD_PRELOAD=" CANDELA_MOCK_DRIVER, "ASAN_OPTIONS=verify_asan_link_order=0"};
    Folder folder;
    std::unique_ptr<Process> screen;
    std::string display;
    std::string window;
    std::unique_ptr<Process> viewer;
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
    EXPECT_EQ(viewer->finish(), 1);
    EXPECT_THAT(viewer->said(), HasSubstr("candela: the GPU was lost"));
}

TEST_F(Viewer, TracesOnTheCpuWhatIsTooLargeForTheGpu) {
    ASSERT_NO_FATAL_FAILURE(start({"--device=auto", "--mode=path", "--set=gpu_memory=8"}, mocked));
    EXPECT_TRUE(says("so the CPU draws it")) << viewer->said();
    act({"key", "h"});
    EXPECT_TRUE(shows(240, 160, red));
    EXPECT_EQ(quit(), 0);
}

}  // namespace
}  // namespace candela::testing
