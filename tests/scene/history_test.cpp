#include "scene/history.h"

#include "io/scene/scene_file.h"
#include "scene/follower.h"
#include "support/files.h"
#include "support/random.h"

namespace candela::testing {
namespace {

// Of the field's own kind, and now and then out of its range.
Value any_value(Random& random, const Value& like) {
    const auto number = [&] {
        return random.below(3) == 0 ? static_cast<double>(random.below(3))
                                    : std::ldexp(random.unit() / 3.0, static_cast<int>(random.below(30)) - 25);
    };
    if (std::holds_alternative<bool>(like)) return random.below(2) == 0;
    if (std::holds_alternative<std::string>(like))
        return std::array{"box", "sphere", "spot", "low", "a \"b\"\n\\é", ""}[random.below(6)];
    if (const auto* numbers = std::get_if<Numbers>(&like))
        return Numbers(std::from_range, *numbers | std::views::transform([&](double) { return number(); }));
    return number();
}

void give_any_command(Random& random, Scene& scene, History& history) {
    if (scene.size() < 3) std::ignore = history.create("seed");
    const auto any_entity = [&] { return scene.entities()[random.below(scene.size())]; };
    const Entity entity = any_entity();
    const ComponentKind& kind = component_kinds()[random.below(component_kinds().size())];
    const FieldAccess& project = project_fields()[random.below(project_fields().size())];
    const FieldAccess overridden{.name = "material/shape/roughness", .initial = 0.0};
    const FieldAccess& field = kind.fields.empty() ? overridden : kind.fields[random.below(kind.fields.size())];
    const uint32_t command = random.below(20);
    if (command == 0) std::ignore = history.create("new", entity);
    if (command == 1 && scene.size() < 40) std::ignore = history.duplicate(entity);
    if (command == 2) std::ignore = history.destroy(entity);
    if (command == 3 || command == 4) std::ignore = history.reparent(entity, command == 3 ? any_entity() : entt::null);
    if (command == 5) std::ignore = history.rename(entity, std::get<std::string>(any_value(random, "")));
    if (command == 6) std::ignore = history.set_hidden(entity, random.below(2) == 0);
    if (command == 7) std::ignore = history.set_moves(entity, random.below(2) == 0);
    if (command == 8) std::ignore = history.set_component(entity, kind.name, std::nullopt);
    if (command == 9)
        std::ignore = history.set_project_field(std::string(project.name), any_value(random, project.initial));
    if (command == 10)
        std::ignore = history.set_asset(formatted("asset{}", random.below(3)),
                                        random.below(3) > 0 ? std::optional(Asset{"a.obj"}) : std::nullopt);
    if (command == 11) history.merge_steps(random.below(2) == 0);
    if (command == 12) {
        std::ignore = history.group("several", [&] {
            for (int i = 0; i < 3; ++i) give_any_command(random, scene, history);
            if (random.below(3) == 0) fail("on purpose");
        });
    }
    if (command == 13) history.undo();
    if (command == 14) history.redo();
    if (command < 15) return;
    if (!kind.is_on(scene, entity)) std::ignore = history.set_component(entity, kind.name, Fields{});
    std::ignore = history.set_field(entity, kind.name, std::string(field.name), any_value(random, field.initial));
}

TEST(History, UndoingRandomCommandsGivesBackTheFirstFileAndRedoingThemTheLast) {
    for (uint32_t seed = 0; seed < 12; ++seed) {
        Random random(seed);
        Warnings warnings;
        Scene scene = decode_scene(read(CANDELA_SOURCE "/tests/fuzz/seeds/scene/format_1.candela"), warnings);
        const std::string first = encode_scene(scene);
        History history(scene);
        Follower follower;
        for (int i = 0; i < 250; ++i) {
            give_any_command(random, scene, history);
            if (i % 5 == 0) std::ignore = follower.take_snapshot(scene);
        }
        while (history.redo()) continue;
        const std::string last = encode_scene(scene);
        EXPECT_NE(last, first);
        EXPECT_EQ(encode_scene(decode_scene(last, warnings)), last) << seed;
        while (history.undo()) continue;
        ASSERT_EQ(encode_scene(scene), first) << seed;
        EXPECT_EQ(follower.take_snapshot(scene).bounds().high, take_snapshot(scene).bounds().high);
        while (history.redo()) continue;
        ASSERT_EQ(encode_scene(scene), last) << seed;
    }
}

TEST(History, ADragIsOneStepAndAFailedGroupIsNone) {
    Scene scene;
    History history(scene);
    const Entity box = value_or_fail(history.create("box"));
    for (int drag = 0; drag < 2; ++drag) {
        history.merge_steps(true);
        for (const double x : {1.0, 2.0, 3.0})
            value_or_fail(history.set_field(box, "transform", "translation", Numbers{x + 3 * drag, 0, 0}));
        history.merge_steps(false);
    }
    const Result<> failed = history.group("Paint", [&] {
        value_or_fail(history.set_component(box, "shape", Fields{}));
        value_or_fail(history.set_field(box, "shape", "roughness", 7.0));
    });
    EXPECT_EQ(message_of(failed), "roughness: expected a number from 0 to 1, not 7");
    EXPECT_FALSE(scene.has<Shape>(box));
    EXPECT_THAT(history.labels(),
                ::testing::ElementsAre("Add box", "Set transform.translation", "Set transform.translation"));
    history.undo();
    EXPECT_EQ(scene.find<Transform>(box)->translation.x, 3);
}

}  // namespace
}  // namespace candela::testing
