#include <QJsonDocument>
#include <QJsonObject>
#include <csignal>

#include "io/image_file.h"
#include "studio/desk.h"
#include "support/cube.h"

namespace candela::testing {
namespace {

using ::testing::ElementsAre;
namespace fs = std::filesystem;

class Studio : public Desk {
protected:
    void add(const QString& preset) {
        keys({"alt+a"});
        choose(preset);
    }
    dvec3 place_of(const std::string& name) { return scene().world_from(named(name))[3]; }
    // On the active entity's gizmo, at so many points from its middle.
    QPoint handle(const dvec3& direction, double points) {
        const dvec3 pivot = scene().world_from(editor().selection().back())[3];
        return in_view(pivot + direction * points * studio->canvas().bench().viewport().span_at(pivot));
    }
    fs::path two_boxes() {
        return folder.write("room/room.candela", R"({"candela": 1, "entities": [
            {"name": "left", "transform": {"translation": [-1, 0, 0]}, "shape": {"roughness": 0.2}},
            {"name": "<b>right</b> & co", "transform": {"translation": [1, 0, 0]}, "shape": {}}]})");
    }
    const std::string right = "<b>right</b> & co";
};

TEST_F(Studio, DoesAWholeJob) {
    launch();
    const fs::path project = folder / "project";
    fs::create_directories(project);

    keys({"ctrl+i"});
    answer_with(write_cube(folder, "elsewhere"));
    EXPECT_NEAR(place_of("crate").y, 0.5, 0.01);
    const dvec3 first = place_of("crate");
    drag(handle({1, 0, 0}, 60), handle({1, 0, 0}, 150));
    EXPECT_GT(place_of("crate").x, first.x + 0.5);
    EXPECT_EQ(place_of("crate").z, first.z);
    drag(row("Assets", "crate.obj"), in_view({-1.5, 0, 0}));
    EXPECT_LT(glm::distance(place_of("crate 2"), {-1.5, 0.5, 0}), 0.1);
    EXPECT_THAT(editor().history().labels(), ElementsAre("Import crate.obj", "Move", "Import crate.obj"));

    const QPoint ground = in_view({0, 0, 2});
    const int unlit = colour_at(ground).lightness();
    add("Point light");
    fill("transform.translation", 2, "2");
    fill("light.intensity", 0, "30");
    EXPECT_GT(colour_at(ground).lightness(), unlit + 20);

    const QPoint top = in_view(place_of("crate 2") + dvec3(-0.3, 0.5, -0.3));
    click(top);
    EXPECT_GT(colour_at(top).red(), colour_at(top).green() + 30);
    click(middle(widget("material.base_colour")));
    click(middle(dialog()->findChild<QLineEdit*>("qt_colorname_lineedit")));
    answer_with("#00ff00");
    EXPECT_GT(colour_at(top).green(), colour_at(top).red() + 30);
    fill("material.roughness", 0, "0,25");
    fill("material.metallic", 0, "1");
    click(middle(widget("revert material.metallic")));
    EXPECT_EQ(scene().find<Overrides>(named("crate 2"))->values,
              (Fields{{"material/paint/base_colour", Numbers{0, 1, 0, 1}}, {"material/paint/roughness", 0.25}}));

    add("Reflection probe");
    const auto light = editor().request().light;
    click(middle(widget("Bake Now")));
    EXPECT_NE(editor().request().light, light);
    EXPECT_GT(editor().request().light->count(), 0);
    EXPECT_EQ(editor().snapshot().reflection_probes.at(0).component.bakes, 1);

    keys({"ctrl+s"});
    answer_with(project / "job");
    EXPECT_EQ(read(project / "assets/crate/crate.mtl"), read(folder / "elsewhere/crate.mtl"));
    click(row("Hierarchy", "crate"));
    click(middle(widget("Add Component")));
    choose("Script");
    click(middle(widget("script.asset")));
    choose("New script");

    const std::string before = saved_text();
    keys({"F5"});
    ASSERT_TRUE(until([&] { return scene().time > 0.2; }));
    keys({"F7"});
    const double paused = scene().time;
    keys({"F10"});
    EXPECT_DOUBLE_EQ(scene().time, paused + 1.0 / 60);
    EXPECT_NE(saved_text(), before);
    keys({"F8"});
    EXPECT_EQ(saved_text(), before);

    keys({"Delete"});
    EXPECT_NE(saved_text(), before);
    keys({"ctrl+z", "ctrl+s"});
    EXPECT_EQ(read(project / "job.candela"), before);
    fs::remove_all(folder / "elsewhere");
    keys({"ctrl+n", "ctrl+o"});
    answer_with(project / "job.candela");
    EXPECT_EQ(saved_text(), before);
    EXPECT_TRUE(editor().document().warnings.empty());

    keys({"F12", "Tab", "Tab"});
    enter("64,36");
    const Image<vec4> picture = value_or_fail(load_radiance(project / "renders/job.png"));
    EXPECT_EQ(picture.size(), uvec2(64, 36));
    EXPECT_TRUE(std::ranges::any_of(picture.pixels(), [](const vec4& pixel) { return pixel.g > 4 * pixel.r + 0.1f; }));
    keys({"ctrl+F12"});
    click(middle(widget("frames")));
    answer_with("2");
    EXPECT_NE(read(project / "renders/job_0000.png"), read(project / "renders/job_0001.png"));

    keys({"ctrl+shift+b"});
    answer_with(folder / "game");
    Process game({folder / "game/job", "--headless", "--frames=3"}, folder / "said");
    EXPECT_EQ(game.finish(), 0) << game.said();
}

TEST_F(Studio, TheHierarchyRenamesReparentsCopiesHidesAndSearches) {
    launch(two_boxes());
    const std::string first = saved_text();
    click(row("Hierarchy", "left"));
    keys({"F2"});
    enter("base");
    drag(row("Hierarchy", QString::fromStdString(right)), row("Hierarchy", "base"));
    EXPECT_EQ(scene().parent_of(named(right)), named("base"));
    EXPECT_EQ(place_of(right), dvec3(1, 0, 0));
    click(row("Hierarchy", "base"));
    keys({"ctrl+d", "ctrl+c", "ctrl+v"});
    EXPECT_EQ(scene().size(), 6);
    keys({"h"});
    EXPECT_FALSE(scene().visible(editor().selection().at(0)));
    click(middle(widget("search")));
    type("RIGHT");
    EXPECT_EQ(widget("Hierarchy panel")->findChild<QTreeView*>()->model()->rowCount(), 3);
    click(row("History", "Opened"));
    EXPECT_EQ(saved_text(), first);
    EXPECT_FALSE(studio->windowTitle().contains('*'));
}

TEST_F(Studio, ABoxSelectsSeveralWhichAreEditedTogether) {
    launch(two_boxes());
    QWidget* canvas = widget("canvas");
    drag(canvas->mapToGlobal(QPoint(3, 3)), canvas->mapToGlobal(canvas->rect().bottomRight() - QPoint(3, 3)));
    ASSERT_EQ(editor().selection().size(), 2);
    EXPECT_GT(std::ranges::count(studio->canvas().bench().feed().picture().pixels, selection_colour), 500);
    EXPECT_EQ(widget("shape.roughness")->findChild<QLineEdit*>()->text(), "—");
    fill("transform.translation", 1, "2");
    EXPECT_EQ(place_of("left"), dvec3(-1, 2, 0));
    EXPECT_EQ(place_of(right), dvec3(1, 2, 0));
    const QPoint metallic = middle(widget("shape.metallic"));
    drag(metallic, metallic + QPoint(60, 0));
    EXPECT_NEAR(scene().find<Shape>(named("left"))->metallic, 0.3, 0.01);
    fill("shape.metallic", 0, "7");
    EXPECT_TRUE(has_logged("metallic"));
    EXPECT_EQ(editor().history().done(), 2);
}

TEST_F(Studio, NothingIsDrawnThatIsHiddenOrUnchanged) {
    launch();
    click(row("Hierarchy", "Camera"));
    const ViewFeed& view = studio->canvas().bench().feed();
    const ViewFeed& inset = studio->canvas().inset();
    const uint64_t insets = inset.frames();
    EXPECT_GT(insets, 0);
    const dmat4 camera = view.frame().camera.world_from_view;
    const QPoint centre = middle(widget("canvas"));
    drag(centre, centre + QPoint(60, 10), "2");
    EXPECT_NE(view.frame().camera.world_from_view, camera);
    EXPECT_EQ(inset.frames(), insets);
    EXPECT_EQ(studio->game_feed().frames(), 0);

    click(tab("Game"));
    const uint64_t views = view.frames();
    fill("transform.translation", 1, "3");
    EXPECT_EQ(view.frames(), views);
    EXPECT_EQ(studio->game_feed().frame().camera.world_from_view[3].y, 3);
    click(tab("Scene"));
    EXPECT_EQ(inset.frame().camera.world_from_view[3].y, 3);
}

TEST_F(Studio, AGameHearsTheKeysAndItsErrorsReachTheConsole) {
    folder.write("a.lua", "function update()\nif input.pressed('left') then error('turned') end\nend");
    launch(folder.write("a.candela", R"({"candela": 1, "entities": [{"script": {"asset": "a.lua"}}]})"));
    keys({"F5", "w"});
    EXPECT_FALSE(has_logged("turned"));
    keys({"Left"});
    EXPECT_TRUE(until([&] { return has_logged("a.lua:2: turned"); }));
}

TEST_F(Studio, AsksBeforeItLosesAnythingAndRemembersItsLayout) {
    const fs::path path = two_boxes();
    launch(path);
    add("Sphere");
    const std::string theirs = read(path) + " ";
    folder.write("room/room.candela", theirs);
    answer("Keep Mine");
    keys({"ctrl+s"});
    answer("Cancel");
    keys({"ctrl+q"});
    answer("Cancel");
    EXPECT_TRUE(studio->isVisible());
    EXPECT_EQ(read(path), theirs);
    click(tab("Timeline"));
    keys({"ctrl+q"});
    answer("Save");
    answer("Overwrite");
    EXPECT_FALSE(studio->isVisible());
    launch(path);
    EXPECT_EQ(scene().size(), 3);
    click(middle(widget("ruler")));
    EXPECT_NEAR(scene().time, 5, 0.1);
}

TEST_F(Studio, WorkComesBackAfterACrash) {
    const fs::path path = two_boxes();
    open_window({CANDELA_STUDIO, path, "--device=cpu", "--quality=low"}, {}, "room.candela");
    act({"key", "ctrl+a", "sleep", "0.5", "key", "ctrl+d"});
    const auto is_copy = [](const fs::path& file) { return file.extension() == ".candela"; };
    ASSERT_TRUE(eventually([&] {
        std::error_code none;
        return std::ranges::any_of(fs::directory_iterator(folder / "candela/autosave", none), is_copy);
    }));
    kill(program->id(), SIGKILL);
    program->finish();
    launch(path);
    answer("Recover");
    EXPECT_EQ(scene().size(), 4);
    EXPECT_TRUE(studio->windowTitle().startsWith("room.candela *"));
    keys({"ctrl+s"});
    EXPECT_EQ(read(path), saved_text());
    EXPECT_TRUE(fs::is_empty(folder / "candela/autosave"));
}

TEST_F(Studio, WorkIsKeptThoughTheSceneNeverRests) {
    launch(two_boxes());
    std::error_code none;
    const Stopwatch clock;
    // The autosave that opening asked for has passed before the edit.
    for (const bool edits : {false, true}) {
        if (edits) add_entity(editor(), preset_named("Box"), dvec3(0));
        EXPECT_TRUE(until([&] {
            editor().set_time(clock.seconds());
            return edits ? fs::exists(folder / "candela/autosave", none) : clock.seconds() > 3.5;
        }));
    }
}

TEST_F(Studio, AModelThatIsSavedAgainIsImportedAgain) {
    launch(write_cube(folder, "model"));
    const QPoint face = in_view({0, 0, 0.5});
    EXPECT_GT(colour_at(face).red(), colour_at(face).blue() + 30);
    folder.write("model/crate.mtl", "newmtl paint\nKd 0 0 1\n");
    EXPECT_TRUE(until([&] { return colour_at(face).blue() > colour_at(face).red() + 30; }));
}

TEST_F(Studio, LongWorkShowsItsProgressAndIsCancelledFromThere) {
    launch(two_boxes());
    editor().set_setting("path.max_samples", "1000000");
    editor().set_setting("mode", "path");
    const ViewFeed& view = studio->canvas().bench().feed();
    ASSERT_TRUE(until([&] { return view.frame().report.samples > 1 && view.drawn().settings.mode == Mode::path; }));
    ASSERT_TRUE(until([&] { return studio->findChild<QProgressBar*>()->isVisible(); }));
    click(middle(widget("Cancel")));
    EXPECT_FALSE(view.is_busy());
    EXPECT_FALSE(view.frame().report.settled);
}

TEST_F(Studio, DrawsInEveryModeOnAGpu) {
    launch(write_cube(folder, "model"), "gpu");
    const ViewFeed& view = studio->canvas().bench().feed();
    for (const auto& [label, mode] : {std::pair{"Forward", Mode::forward},
                                      {"Hybrid", Mode::hybrid},
                                      {"Path-traced", Mode::path},
                                      {"Raster", Mode::raster}}) {
        editor().set_setting("raster.antialiasing", "off");
        click(middle(widget("view mode")));
        choose(label);
        EXPECT_EQ(view.drawn().settings.mode, mode);
        EXPECT_THAT(view.frame().device, HasSubstr("llvmpipe"));
        EXPECT_GT(colour_at(in_view({0, 0, 0.5})).red(), colour_at(in_view({0, 0, 0.5})).blue() + 30) << label;
    }
}

TEST_F(Studio, HasAPixelForEachOfADenseScreensAtAnyRenderScale) {
    qputenv("QT_SCALE_FACTOR", "1.5");
    launch(two_boxes());
    editor().set_setting("raster.render_scale", "0.5");
    click(in_view({-1, 0, 0.5}));
    EXPECT_THAT(editor().selection(), ElementsAre(named("left")));
    EXPECT_NEAR(studio->canvas().bench().feed().picture().size.x, 1.5 * studio->canvas().width(), 1);
}

TEST_F(Studio, BenchmarksItselfUnattended) {
    Process run({CANDELA_STUDIO, two_boxes(), "--benchmark", "--frames=5", "--device=cpu", "--quality=low"},
                folder / "said");
    ASSERT_EQ(run.finish(), 0) << run.said();
    const QJsonDocument figures =
        QJsonDocument::fromJson(QByteArray::fromStdString(run.said().substr(run.said().find('{'))));
    EXPECT_GT(figures["camera_selected"]["own_ms"]["mean"].toDouble(), 0);
    EXPECT_EQ(figures["camera_selected"]["inset_frames"].toInt(-1), 0);
    EXPECT_EQ(figures["idle"]["frames"].toInt(-1), 0);
}

}  // namespace
}  // namespace candela::testing
