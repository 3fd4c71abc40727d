#include "runtime/camera_controls.h"

#include <gtest/gtest.h>

#include "support/random.h"

namespace candela::testing {
namespace {

using Drag = CameraControls::Drag;
using Key = CameraControls::Key;

class Controls : public ::testing::Test {
protected:
    Controls() { navigator.reset({.world_from_view = Transform{.translation = {0, 0, 10}}.matrix()}, 10); }

    [[nodiscard]] dvec3 position() const { return navigator.world_from_view()[3]; }

    // The point that shows at a place and a depth.
    [[nodiscard]] dvec3 point_at(dvec2 place, double depth) const {
        return navigator.world_from_view() *
               dvec4(place * depth * std::tan(navigator.lens().vertical_fov / 2.0), -depth, 1);
    }

    CameraControls controls;
    Navigator& navigator = controls.navigator();
    Navigation knobs{.zoom = 0.2f, .speed = 0.5f};
};

TEST_F(Controls, ANotchCoversAShareOfTheFocusAndNeverPassesIt) {
    controls.turn_wheel(1, knobs);
    EXPECT_NEAR(position().z, 8, 1e-6);
    controls.turn_wheel(1, knobs);
    EXPECT_NEAR(position().z, 6.4, 1e-6);
    controls.turn_wheel(1e4, knobs);
    EXPECT_GT(position().z, 0);
    EXPECT_LT(glm::length(navigator.target()), 1e-9);
}

TEST_F(Controls, OrbitingKeepsTheFocusAndAPanKeepsTheGrabbedPointUnderThePointer) {
    Random random(9);
    for (int round = 0; round < 100; ++round) {
        const dvec3 target = navigator.target();
        controls.begin_drag(Drag::orbit, {});
        controls.move_pointer({}, dvec2(random.point(2)));
        ASSERT_LT(glm::distance(navigator.target(), target), 1e-9);

        const dvec2 from(random.point(1));
        const dvec2 to(random.point(1));
        const double depth = 1 + 20 * random.unit();
        const dvec3 grabbed = point_at(from, depth);
        controls.begin_drag(Drag::pan, from);
        ASSERT_EQ(controls.take_question(), from);
        controls.move_pointer(to, to - from);
        if (round % 2 == 0) controls.end_drag();
        controls.answer(depth);
        ASSERT_LT(glm::distance(point_at(to, depth), grabbed), 1e-9);
    }
}

TEST_F(Controls, FlyingShortensTheFocusWithoutSlowingAndFramingResetsIt) {
    controls.set_key(Key::forward, true);
    controls.step(1, knobs);
    EXPECT_NEAR(navigator.focus(), 5, 1e-9);
    controls.step(3, knobs);
    EXPECT_NEAR(position().z, -10, 1e-9);
    EXPECT_NEAR(navigator.focus(), 0.5, 1e-9);
    navigator.reset({}, 7);
    EXPECT_EQ(navigator.focus(), 7);
}

TEST_F(Controls, NothingMovesOnceTheyAreLetGo) {
    controls.set_key(Key::left, true);
    controls.begin_drag(Drag::look, {});
    controls.let_go();
    controls.move_pointer({1, 1}, {1, 1});
    EXPECT_FALSE(controls.step(1, knobs));
    EXPECT_FALSE(controls.is_free());
}

}  // namespace
}  // namespace candela::testing
