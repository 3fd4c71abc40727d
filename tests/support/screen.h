#pragma once

#include <bit>

#include "core/math.h"
#include "core/text.h"
#include "support/process.h"

namespace candela::testing {

// A real window at the top left of a screen of its own, under Xvfb, with events from xdotool.
class OnScreen : public ::testing::Test {
protected:
    void SetUp() override {
        const Words words{"Xvfb",   "-displayfd", "1",         "-screen", "0",       screen_size + "x24",
                          "-fbdir", ".",          "-nolisten", "tcp",     "-noreset"};
        if (!guarded([&] { screen = std::make_unique<Process>(words, folder / "screen"); }))
            GTEST_SKIP() << "Xvfb is not installed";
        // It may grumble before it gives its number.
        std::string last;
        ASSERT_TRUE(eventually([&] { return parse_number(last = last_line(screen->said())).has_value(); }));
        display = "DISPLAY=:" + last;
    }

    void open_window(const Words& words, Words variables, const std::string& title) {
        variables.insert(variables.end(), {display, "SDL_VIDEODRIVER=x11"});
        program = std::make_unique<Process>(words, folder / "said", variables);
        ASSERT_TRUE(titled(title)) << program->said();
        window = last_line(act({"search", "--name", title}));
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

    bool titled(const std::string& part) {
        return eventually([&] { return !act({"search", "--name", part}).empty(); });
    }
    bool says(const std::string& part) {
        return eventually([&] { return program->said().contains(part); });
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

    int quit() {
        act({"key", "ctrl+q"});
        return program->finish();
    }

    const uvec3 red{255, 0, 0};
    const uvec3 green{0, 255, 0};
    const uvec3 black{0};
    std::string screen_size = "640x480";
    Folder folder;
    std::unique_ptr<Process> screen;
    std::string display;
    std::string window;
    std::unique_ptr<Process> program;
};

}  // namespace candela::testing
