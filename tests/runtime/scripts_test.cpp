#include "scene/component_kind.h"
#include "support/playing.h"
#include "support/process.h"

namespace candela::testing {
namespace {

using ::testing::ElementsAre;

class Scripting : public Playing {
protected:
    // Beside it, another script counts the frames.
    void run(const std::string& source, const std::string& others = "") {
        folder.write("a.lua", source);
        folder.write("b.lua",
                     "function update() game.set('frames', (game.get('frames') or 0) + 1) self.name = 'n' .. "
                     "game.get('frames') end");
        begin(R"({"name": "a", "script": {"asset": "a.lua"}}, {"id": "b", "script": {"asset": "b.lua"}})" + others);
    }

    std::string counted() { return subject.scene.find<Name>(subject.scene.with_id("b"))->text; }
};

TEST_F(Scripting, StartRunsOnceAndFixedStepsKeepTimeWhateverTheFramesDo) {
    run(R"(local steps = 0
        function start() print("start") end
        function fixed_update() steps = steps + 1 end
        function update(seconds) print(seconds, steps) end)");
    for (const double seconds : {3600.0, 0.01, 0.04}) play(1, {.seconds = seconds});
    EXPECT_THAT(said, ElementsAre("start", "0.1\t6", "0.01\t6", "0.04\t9"));
}

TEST_F(Scripting, EveryFieldOfEveryComponentCanBeReadAndSet) {
    std::string source;
    for (const ComponentKind& kind : component_kinds()) {
        if (kind.name == "script") continue;
        source += formatted("self.{} = {{}}\n", kind.name);
        for (const FieldAccess& field : kind.fields)
            source += formatted("self.{0}.{1} = self.{0}.{1}\n", kind.name, field.name);
    }
    run(source +
        "self.light.colour = self.light.colour * vec(1, 0.5, 0) self.clouds.coverage = 0.5 self.walker = nil "
        "print(self.walker)");
    play(1);
    EXPECT_THAT(errors, ElementsAre());
    EXPECT_THAT(said, ElementsAre("nil"));
    EXPECT_EQ(game->snapshot().lights.at(0).light.colour, vec3(1, 0.5, 0));
    EXPECT_EQ(game->settings().clouds.coverage, 0.5f);
}

TEST_F(Scripting, FindsSpawnsRemovesSendsAndCastsRays) {
    folder.write("c.lua", "function receive(message, value) print(self.name, message, value) end");
    run(R"(local copy
        function update()
            if not copy then
                print(scene.cast({0, 0, 0}, {1, 0, 0}))
                copy = scene.spawn(scene.find("box"), vec(5, 0, 0))
                copy:children()[1]:send("born", true)
                return
            end
            local hit = scene.cast({0, 0, 0}, {2, 0, 0})
            print(hit.entity == copy, hit.distance, hit.normal.x, #scene.find_all("box"), copy:children()[1].name)
            print(scene.cast({0, 0, 0}, {1, 0, 0}, 4), scene.cast({0, 0, 0}, {1, 0, 0}, 9, copy))
            scene.find("child"):send("hello", vec(1, 2))
            copy:children()[1]:send("hello", 3)
            self:look_at({0, 0, 7})
            print(math.floor(self.forward.z + 0.5), rotation(math.pi / 2):turn(vec(0, 0, -1)).x < -0.99)
            self:remove()
        end)",
        R"(, {"id": "box", "name": "box", "hidden": true, "shape": {}}, {"name": "child", "parent": "box", "script": {"asset": "c.lua"}},
           {"transform": {"translation": [2, 0, 0]}, "shape": {"solid": false}})");
    play(3);
    EXPECT_THAT(errors, ElementsAre());
    EXPECT_THAT(said, ElementsAre("nil", "child\tborn\ttrue", "true\t4.5\t-1.0\t2\tchild", "nil\tnil", "1\ttrue",
                                  "child\thello\t3"));
}

TEST_F(Scripting, HearsInputShowsTextAndChangesTheQualityAndTheCap) {
    run(R"(function update()
            print(input.down("w"), input.pressed("w"), input.released("w"), input.mouse().x, input.axis("right_y"))
            game.text("50% ##", 0.5, 1)
            game.quality, game.frame_cap = "low", game.frame_cap - 10
            if input.released("w") then game.quit(3) end
        end)");
    play(2, {.down = {"w"}, .mouse = {4, 0}, .axes = {0, 0, 0, 0.5}});
    play(1);
    EXPECT_THAT(
        said, ElementsAre("true\ttrue\tfalse\t4.0\t0.5", "true\tfalse\tfalse\t4.0\t0.5", "false\tfalse\ttrue\t0.0\t0"));
    ASSERT_EQ(game->texts().size(), 1);
    EXPECT_EQ(game->texts()[0].text, "50% ##");
    EXPECT_EQ(game->settings().quality, Quality::low);
    EXPECT_EQ(game->settings().frame_cap, 30);
    EXPECT_EQ(game->exit_status(), 3);
}

TEST_F(Scripting, CrossFadesFromOneAnimationToAnother) {
    // The camera is at x = 0 in one, and at x = 8 in the other.
    const std::array<float, 7> numbers{1, 0, 0, 0, 8, 0, 0};
    folder.write("m.bin", std::string_view(reinterpret_cast<const char*>(numbers.data()), sizeof(numbers)));
    folder.write("m.gltf",
                 R"({"asset": {"version": "2.0"}, "nodes": [{"camera": 0}], "cameras": [{"type": "perspective"}],
        "buffers": [{"uri": "m.bin", "byteLength": 28}], "bufferViews": [{"buffer": 0, "byteLength": 28}], "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "SCALAR", "count": 1},
            {"bufferView": 0, "byteOffset": 4, "componentType": 5126, "type": "VEC3", "count": 1},
            {"bufferView": 0, "byteOffset": 16, "componentType": 5126, "type": "VEC3", "count": 1}], "animations": [
            {"name": "near", "samplers": [{"input": 0, "output": 1}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]},
            {"name": "far", "samplers": [{"input": 0, "output": 2}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]})");
    run("function start() print(scene.find('m'):play('near', {fade = 1})) end",
        R"(, {"name": "m", "model": {"asset": "m.gltf"}, "animator": {"animation": "far"}})");
    play(15);
    EXPECT_THAT(said, ElementsAre("1"));
    EXPECT_NEAR(game->snapshot().cameras.at(0).world_from_view[3].x, 6, 1e-4);
}

TEST_F(Scripting, AnErrorGivesItsFileAndLineAndStopsOnlyThatScript) {
    for (const auto& [line, fault] : {std::pair{"local x = nil + 1", "arithmetic"},
                                      {"x = = 1", "unexpected symbol"},
                                      {"error({})", "not text"},
                                      {"self.transform.size = 1", "no field 'size'; it has translation"},
                                      {"self.position.x = 1", "can't be changed"},
                                      {"self.position = vec(0 / 0, 0, 0)", "expected 3 numbers"},
                                      {"self.remove()", "with a colon"},
                                      {"self.model = {asset = '/etc/passwd'}", "no entity of the scene's file uses"},
                                      {"local e = scene.spawn() e:remove() print(e.name)", "has been removed"},
                                      {"setmetatable({}, {__gc = print})", "__gc"},
                                      {"local function f() return 1 + f() end f()", "stack overflow"}}) {
        run(formatted("\xef\xbb\xbf-- first\r\nfunction update()\r\n{}\r\nend", line));
        play(3);
        EXPECT_THAT(errors, ElementsAre(::testing::AllOf(::testing::StartsWith("a.lua:3: "), HasSubstr(fault))));
        EXPECT_EQ(counted(), "n3");
    }
}

TEST_F(Scripting, HasNoWayToFilesProcessesOrOtherCode) {
    run("print(io, os, package, require, debug, dofile, loadfile, load, string.dump, getmetatable(self))");
    play(1);
    EXPECT_THAT(said, ElementsAre("nil\tnil\tnil\tnil\tnil\tnil\tnil\tnil\tnil\tentity"));
    run("\x1bLua");
    play(1);
    EXPECT_THAT(errors, ElementsAre(HasSubstr("binary chunk")));
}

TEST_F(Scripting, OneThatLoopsOrAllocatesWithoutEndIsStopped) {
    for (const auto& [source, fault] :
         {std::pair{"\nwhile true do end", "a.lua:2: it ran for over a second"},
          {"\ncoroutine.wrap(function() while true do pcall(scene.time) end end)()",
           "a.lua:2: it ran for over a second"},
          {"\n(('a'):rep(9999)):find('.-.-.-.-.-b')", "a.lua:2: it ran for over a second"},
          {"local s = 'x'\nwhile true do s = s .. s end", "a.lua:2: it took over 128 MiB"},
          {"t = {}\nfunction update() t[#t + 1] = ('x'):rep(4e7) end", "a.lua:2: it took over 128 MiB"}}) {
        run(source);
        play(4);
        EXPECT_THAT(errors, ElementsAre(HasSubstr(fault)));
        EXPECT_EQ(counted(), "n4");
    }
}

TEST(LuaMachine, OneSlowCallOfTheHostsIsNotTheScriptsFault) {
    const auto slow = [](const Values& /*none*/) {
        for (const std::clock_t start = std::clock(); std::clock() < start + 17 * CLOCKS_PER_SEC / 10;) continue;
        return Values{0.0};
    };
    const HostFunctions host{{"time", slow}};
    const Watchdog watchdog;
    LuaMachine machine("a.lua", "local now = scene.time() + 1", host, 0);
    EXPECT_EQ(message_of(machine.call("add", Values{1.0})), "no error");
}

TEST_F(Scripting, KeysAndRandomNumbersComeInTheSameOrderEachTime) {
    const std::string source =
        "for key in pairs({c = 1, a = 1, [2] = 1, b = 1}) do print(key) end print(next({y = 1, x = 2})) "
        "print(math.random())";
    run(source);
    play(1);
    const std::vector<std::string> first = said;
    EXPECT_THAT(first, ElementsAre("2", "a", "b", "c", "x\t2", ::testing::_));
    run(source);
    play(1);
    EXPECT_EQ(said, first);
}

TEST_F(Scripting, ASavedFileStartsAgainUnlessItsSyntaxIsBroken) {
    run("function update() error('at first') end");
    play(1);
    const auto save_until = [&](const std::string& source, const std::function<bool()>& condition) {
        folder.write("a.lua", source);
        return eventually([&] {
            game->reload_saved_scripts();
            play(1);
            return condition();
        });
    };
    EXPECT_TRUE(save_until("function update() print('second') end", [&] { return !said.empty(); }));
    EXPECT_THAT(game->errors(), ElementsAre());
    EXPECT_TRUE(save_until("function (", [&] { return errors.size() == 2; }));
    said.clear();
    play(1);
    EXPECT_THAT(said, ElementsAre("second"));
}

}  // namespace
}  // namespace candela::testing
