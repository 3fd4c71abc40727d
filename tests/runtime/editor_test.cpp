#include "runtime/edit/filing.h"
#include "runtime/edit/gizmo.h"
#include "runtime/edit/grid.h"
#include "scene/follower.h"
#include "support/cube.h"
#include "support/process.h"
#include "support/random.h"

namespace candela::testing {
namespace {

class Editing : public ::testing::Test {
protected:
    void finish() {
        EXPECT_TRUE(eventually([&] {
            editor.tasks().finish();
            return editor.tasks().is_idle();
        }));
    }
    void save(const std::filesystem::path& path) {
        save_in(editor, path, [](const Result<>& saved) { EXPECT_EQ(message_of(saved), "no error"); });
        finish();
    }
    Entity add_box(const Transform& transform, Entity parent = entt::null) {
        const Entity box = editor.scene().create("box", transform, parent);
        editor.scene().set(box, Shape{});
        editor.select({box});
        return box;
    }
    [[nodiscard]] dvec2 point(const dvec3& place) const { return viewport.project(place).value_or(dvec2(0)); }

    Folder folder;
    std::vector<std::string> logged;
    Editor editor{{[] {}, [] {}, [this](const LogLine& line) { logged.push_back(line.text); }}, {}, {}};
    Gizmo gizmo{editor};
    // From 10 m along +Z, where a metre is 90 points, as long as a gizmo's arm.
    Viewport viewport{{.camera = {.orthographic = true, .half_size = vec2(5)},
                       .world_from_view = Transform{.translation = {0, 0, 10}}.matrix()},
                      dvec2(900)};
};

TEST_F(Editing, AGizmoWorksInTheWorldUnderAnyParent) {
    Random random(8);
    for (int round = 0; round < 30; ++round) {
        const dquat turn = glm::angleAxis(6.0 * random.unit(), glm::normalize(dvec3(random.direction())));
        const Entity parent =
            editor.scene().create("parent", {.rotation = turn, .scale = dvec3(round % 2 == 0 ? 2 : -0.5)});
        const Entity box = add_box({}, parent);
        const dmat3 axes = editor.scene().world_from(box);
        const size_t steps = editor.history().done();

        gizmo.tool = Gizmo::Tool::rotate;
        ASSERT_TRUE(gizmo.begin(viewport, point({0.7, 0.7, 0})));
        for (const double x : {0.0, -0.75}) gizmo.drag(point({x, 0.7, 0}), true);
        gizmo.end(true);
        const dmat3 quarter(0, 1, 0, -1, 0, 0, 0, 0, 1);
        for (int i = 0; i < 3; ++i)
            EXPECT_LT(glm::distance(dvec3(editor.scene().world_from(box)[i]), quarter * axes[i]), 1e-9);

        gizmo.tool = Gizmo::Tool::move;
        ASSERT_TRUE(gizmo.begin(viewport, point({0.7, 0, 0})));
        for (const double x : {1.0, 2.23}) gizmo.drag(point({x, 3, 0}), true);
        gizmo.end(true);
        EXPECT_LT(glm::distance(dvec3(editor.scene().world_from(box)[3]), {1.5, 0, 0}), 1e-9);
        EXPECT_EQ(editor.history().done(), steps + 2);
    }
}

TEST_F(Editing, ScalingGoesAlongTheEntitysOwnAxesAndCanBeCalledOff) {
    const Entity box = add_box({.rotation = rotation_by({0, 0, 90})});
    gizmo.tool = Gizmo::Tool::scale;
    ASSERT_TRUE(gizmo.begin(viewport, point({0, 0.8, 0})));
    gizmo.drag(point({0, 2.4, 0}), false);
    EXPECT_LT(glm::distance(editor.scene().find<Transform>(box)->scale, {3, 1, 1}), 1e-9);
    gizmo.end(false);
    EXPECT_EQ(editor.scene().find<Transform>(box)->scale, dvec3(1));
    EXPECT_FALSE(editor.document().is_unsaved());
}

TEST(Angles, GiveBackTheirRotation) {
    Random random(3);
    for (int round = 0; round < 200; ++round) {
        dvec3 angles = 180.0 * dvec3(random.direction());
        if (round % 4 == 0) angles.x = round % 8 == 0 ? 90 : -90;
        EXPECT_NEAR(std::abs(glm::dot(rotation_by(angles_of(rotation_by(angles))), rotation_by(angles))), 1, 1e-9);
    }
}

TEST_F(Editing, TheGridShowsOnAFloorAndNotThroughABox) {
    add_box({.translation = {0, 0.5, 0}, .scale = {3, 1, 3}});
    Queries queries;
    queries.show(editor.snapshot());
    const Viewport above({.world_from_view = Transform{{0, 12, 0}, rotation_by({-90, 0, 0})}.matrix()}, dvec2(400));
    const std::vector<GridLine> lines = visible_grid(above, dvec3(0), queries, 2);
    EXPECT_GT(lines.size(), 20);
    for (const GridLine& line : lines) {
        const dvec3 middle = glm::abs(line.segment[0] + line.segment[1]) / 2.0;
        EXPECT_GT(std::max(middle.x, middle.z), 1.5);
    }
}

TEST_F(Editing, SavingElsewhereBringsTheAssetsAndWritesOverNone) {
    place_file(editor, write_cube(folder, "downloads"), dvec3(0), entt::null);
    finish();
    folder.write("one/assets/crate/crate.mtl", "another");
    save(folder / "one/a.candela");
    EXPECT_EQ(read(folder / "one/assets/crate/crate.mtl"), "another");
    editor.go_to_step(0);
    editor.go_to_step(1);
    save(folder / "two/a.candela");
    std::filesystem::remove_all(folder / "downloads");
    for (const char* scene : {"one/a.candela", "two/a.candela"}) {
        const std::unique_ptr<Document> opened = open_document(folder / scene);
        EXPECT_THAT(opened->warnings, ::testing::IsEmpty());
        EXPECT_EQ(take_snapshot(opened->scene).still->triangles, 14);
    }
}

TEST_F(Editing, EntitiesArePastedIntoAnotherSceneWithTheirAssets) {
    place_file(editor, write_cube(folder, "downloads"), {3, 0, 0}, entt::null);
    finish();
    const std::string text = copy_selection(editor);
    editor.replace_document(new_document());
    for (const std::string& pasted : {text, std::string("a shopping list")}) paste(editor, pasted);
    finish();
    EXPECT_EQ(editor.snapshot().still->triangles, 14);
    EXPECT_EQ(editor.scene().world_from(editor.selection().at(0))[3].x, 3);
    EXPECT_THAT(logged, ::testing::ElementsAre(HasSubstr("clipboard holds no entities")));
}

TEST_F(Editing, ACancelledTaskIsHeardOfAtOnceAndOnlyOnce) {
    std::vector<std::string> heard;
    std::atomic<bool> may_end = false;
    const uint64_t id = editor.tasks().start(
        "slow", [&](const Monitor& /*unused*/) { may_end.wait(false); },
        [&](const Result<>& result) { heard.push_back(message_of(result)); });
    editor.tasks().cancel(id);
    EXPECT_THAT(editor.tasks().running(), ::testing::IsEmpty());
    may_end = true;
    may_end.notify_one();
    finish();
    EXPECT_THAT(heard, ::testing::ElementsAre("cancelled"));
}

}  // namespace
}  // namespace candela::testing
