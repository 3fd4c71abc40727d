#include "io/scene/scene_file.h"

#include <nlohmann/json.hpp>

#include "engine/open_model.h"
#include "scene/component_kind.h"
#include "scene/follower.h"
#include "support/files.h"
#include "support/random.h"

namespace candela::testing {
namespace {

namespace fs = std::filesystem;

using ::testing::Contains;
using ::testing::ElementsAre;

std::string refusal_of(const std::string& text) {
    Warnings warnings;
    return message_of(guarded([&] { return decode_scene(text, warnings); }));
}

std::string with_entities(const std::string& entities) { return R"({"candela": 1, "entities": [)" + entities + "]}"; }

// The file stands for those that users have stored. It must never be changed.
TEST(SceneFile, Format1IsReadAndSavedAsItWasWithAllThatIsNotKnown) {
    const std::string text = read(CANDELA_SOURCE "/tests/fuzz/seeds/scene/format_1.candela");
    Warnings warnings;
    const Scene scene = decode_scene(text, warnings);
    EXPECT_EQ(encode_scene(scene), text);
    EXPECT_THAT(warnings, Contains(HasSubstr("entities[1].sound: this is not known")));
    EXPECT_EQ(warnings.size(), 5);
    EXPECT_EQ(scene.world_from(scene.with_id("eye"))[3].x, 6378137.000000001);
    EXPECT_EQ(scene.find<Light>(scene.with_id("eye"))->intensity, 0.1f);

    std::string as_saved_on_windows = "\xef\xbb\xbf";
    for (const char c : text) as_saved_on_windows += c == '\n' ? "\r\n" : std::string(1, c);
    EXPECT_EQ(encode_scene(decode_scene(as_saved_on_windows, warnings)), text);
}

// A file leaves out each field that has its default, so these are part of the format too.
TEST(SceneFile, Format1KeepsItsDefaults) {
    const nlohmann::json stored = nlohmann::json::parse(read(CANDELA_SOURCE "/tests/io/format_1_defaults.json"));
    for (const auto& part : stored.items()) {
        const std::span fields = part.key() == "project" ? project_fields() : component_kind(part.key()).fields;
        for (const auto& field : part.value().items()) {
            const Value& initial = find_field(fields, field.key()).initial;
            EXPECT_EQ(
                initial == Value(HUGE_VAL) ? nlohmann::json("no limit") : nlohmann::json::parse(value_text(initial)),
                field.value())
                << part.key() << "." << field.key();
        }
    }
}

TEST(SceneFile, EveryNumberSurvivesARoundTrip) {
    Random random(3);
    Scene scene;
    const auto any_double = [&] {
        return std::ldexp(double{random.between(-1, 1)} / 3, static_cast<int>(random.below(340)) - 292);
    };
    for (int i = 0; i < 2000; ++i)
        scene.set(scene.create("", {.translation = {any_double(), any_double(), any_double()}}),
                  Light{.range = std::bit_cast<float>(random.below(0x7f800000))});
    Warnings warnings;
    const Scene again = decode_scene(encode_scene(scene), warnings);
    for (const auto [one, other] : std::views::zip(scene.entities(), again.entities())) {
        ASSERT_EQ(scene.find<Transform>(one)->translation, again.find<Transform>(other)->translation);
        ASSERT_EQ(*scene.find<Light>(one), *again.find<Light>(other));
    }
}

TEST(SceneFile, AFaultIsNamedWithItsPlace) {
    EXPECT_THAT(refusal_of(R"({"candela": 2, "entities": 5})"), HasSubstr("format 2, from a later Candela"));
    EXPECT_THAT(refusal_of("{\"candela\": 1,\n<<<<<<< HEAD\n"), HasSubstr("line 2"));
    EXPECT_THAT(refusal_of("{}"), HasSubstr("not a scene"));
    std::string chain = R"({"id": "0"})";
    for (int i = 1; i < 300; ++i) chain += formatted(R"(, {{"id": "{}", "parent": "{}"}})", i, i - 1);
    for (const auto& [entities, fault] :
         {std::pair<std::string, const char*>{R"({}, {"light": {"intensity": -1}})",
                                              "entities[1].light.intensity: expected a number from 0"},
          {R"({"shape": {"kind": "cube"}})", "box, sphere, plane or cylinder"},
          {R"({"transform": {"rotation": [0, 0, 0, 0]}})", "a quaternion"},
          {R"({"light": {}, "light": {}})", "entities[0].light: this is given twice"},
          {R"({"id": "a"}, {"id": "a"})", "two entities have the id 'a'"},
          {R"({"id": "a", "parent": "b"}, {"id": "b", "parent": "a"})",
           "entities[1].parent: an entity can't lie under itself"},
          {R"({"name": "a"}, {"name": "a"}, {"parent": "a"})", "2 have that name"},
          {chain, "more than 256 deep"}})
        EXPECT_THAT(refusal_of(with_entities(entities)), HasSubstr(fault));
}

TEST(SceneFile, AnotherComponentNeedsOnlyItsStructAndItsDescription) {
    struct Health {
        int points = 10;
    };
    add_component_kind(
        component<Health>("health", "Of a creature.", field("points", &Health::points, Range{0, 99}, "Left.")));
    Warnings warnings;
    const Scene scene = decode_scene(with_entities(R"({"health": {"points": 3}})"), warnings);
    EXPECT_EQ(scene.find<Health>(scene.entities()[0])->points, 3);
    EXPECT_THAT(encode_scene(scene), HasSubstr(R"("health": {"points": 3})"));
}

class Projects : public ::testing::Test {
protected:
    Projects() {
        folder.write("p/models/card.obj", card);
        folder.write("p/models/card.mtl", "newmtl paint\nKd 1 0 0\n");
        folder.write("p/a.candela", with_entities(R"({"name": "card", "model": {"asset": "models/card.obj"},
            "overrides": {"material/paint/base_colour": [0, 1, 0, 1], "node/face/translation": [0, 0, 5]}})"));
        tidy();
    }

    OpenedScene tidy() {
        OpenedScene opened = value_or_fail(open_scene(path));
        value_or_fail(save_scene(opened.scene, path));
        return opened;
    }

    static const Asset& asset_of(const OpenedScene& opened) { return opened.scene.assets().begin()->second; }

    const std::string card = "mtllib card.mtl\no face\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    Folder folder;
    const fs::path path = folder / "p/a.candela";
};

TEST_F(Projects, AnAssetThatIsMovedOrRenamedKeepsItsId) {
    const std::string id = tidy().scene.assets().begin()->first;
    folder.write("p/decoy/card.obj", "v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n");
    fs::rename(folder / "p/models", folder / "p/props");
    fs::rename(folder / "p/props/card.obj", folder / "p/props/tile.obj");
    const OpenedScene moved = tidy();
    EXPECT_THAT(moved.faults, ElementsAre());
    EXPECT_EQ(moved.scene.assets().begin()->first, id);
    EXPECT_EQ(asset_of(moved).path, "props/tile.obj");
    EXPECT_EQ(asset_of(moved).hash, "d5fede6f68f7e5cb505fe66f113c1266");

    // Both moved and changed, it is known by its name.
    fs::remove(folder / "p/props/tile.obj");
    folder.write("p/new/Tile.obj", card + "\n");
    EXPECT_EQ(asset_of(tidy()).path, "new/Tile.obj");
}

TEST_F(Projects, AMissingAssetIsKeptAndOneOutsideIsNotRead) {
    const std::string saved = read(path);
    fs::rename(folder / "p/models/card.obj", folder / "card.obj");
    EXPECT_THAT(tidy().faults, ElementsAre(HasSubstr("models/card.obj: it is missing")));
    EXPECT_EQ(read(path), saved);
    EXPECT_THAT(message_of(open_whole_subject({path}, {})), HasSubstr("it is missing"));
    fs::create_symlink(folder / "card.obj", folder / "p/models/card.obj");
    EXPECT_THAT(tidy().faults, ElementsAre(HasSubstr("outside the project")));
    EXPECT_THAT(message_of(import_asset(folder / "p", folder / "card.obj")), HasSubstr("outside the project"));
    folder.write("p/b.obj", card);
    EXPECT_NE(value_or_fail(import_asset(folder / "p", folder / "p/b.obj")).model, nullptr);
}

TEST_F(Projects, OverridesOutlastAnExportAndOneThatNoLongerMatchesIsKeptAndReported) {
    folder.write("p/models/card.obj",
                 "mtllib card.mtl\no back\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\no face\nusemtl paint\nf 3 2 1\n");
    const OpenedScene exported = tidy();
    const Snapshot snapshot = take_snapshot(exported.scene);
    const PlacedGeometry& face = snapshot.still->geometries.at(1);
    EXPECT_EQ((*snapshot.materials)[face.material].base_colour, vec4(0, 1, 0, 1));
    EXPECT_EQ(snapshot.still->bounds.size().z, 5);

    folder.write("p/models/card.obj", "mtllib card.mtl\no front\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    EXPECT_THAT(tidy().warnings, ElementsAre(HasSubstr("'card': the override 'node/face/translation' is kept")));
    EXPECT_THAT(read(path), HasSubstr("node/face/translation"));
}

TEST_F(Projects, AFlagWinsOverTheScenesOwnSettingsEvenWithItsDefault) {
    folder.write("p/a.candela",
                 R"({"candela": 1, "project": {"quality": "low", "tonemap": "agx", "camera": "b"}, "entities": [
        {"name": "a", "camera": {}, "hidden": true, "clouds": {"coverage": 1}}, {"name": "b", "camera": {}, "environment": {"kind": "even", "radiance": 2}}]})");
    const Subject subject = value_or_fail(open_subject({.path = path, .given = {"quality"}}, {}));
    EXPECT_EQ(subject.settings.quality, Quality::high);
    EXPECT_EQ(subject.settings.tonemap, ToneMap::agx);
    EXPECT_EQ(subject.settings.environment.radiance, vec3(2));
    EXPECT_FALSE(subject.settings.clouds.any());
    EXPECT_EQ(take_snapshot(subject.scene).cameras.at(0).node_name, "b");
}

}  // namespace
}  // namespace candela::testing
