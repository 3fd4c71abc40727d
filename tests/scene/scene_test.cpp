#include "render/deform.h"
#include "scene/animation.h"
#include "scene/follower.h"
#include "support/allocations.h"
#include "support/random.h"
#include "support/set.h"

namespace candela::testing {
namespace {

// A mesh under a parent node, and a camera beside them. One of the three slides along X.
std::shared_ptr<const Model> sliding(uint32_t node) {
    Set set;
    Model model = *set.scene.find<ModelInstance>(set.add(square(1), matte(vec3(1))))->model;
    const NodeId parent = model.nodes.add({});
    model.nodes[0].parent = parent;
    model.order = model.shown = {parent, NodeId(0), model.nodes.add({.camera = model.rest.cameras.add({})})};
    model.rest.nodes.resize(3);
    const auto slide = [node](Pose& pose, std::span<const float> x) {
        pose.nodes[node].transform.translation.x = x[0];
    };
    model.animations.push_back(
        {.channels = {{.apply = slide, .node = NodeId(node), .times = {0, 1}, .values = {0, 8}}}});
    return std::make_shared<Model>(std::move(model));
}

TEST(Scene, TransformsAndHidingPassDownTheHierarchy) {
    Set set;
    const Entity parent = set.scene.create("parent", {.translation = {1, 0, 0}, .scale = dvec3(2)});
    const Entity child = set.add(square(1), matte(vec3(1)), {.translation = {0, 3, 0}});
    ASSERT_TRUE(set.scene.reparent(child, parent));
    EXPECT_FALSE(set.scene.reparent(parent, child));
    EXPECT_EQ(take_snapshot(set.scene).still->bounds.high, dvec3(3, 8, 0));
    set.scene.set(parent, Hidden{});
    EXPECT_TRUE(take_snapshot(set.scene).still->geometries.empty());
    set.scene.destroy(parent);
    EXPECT_EQ(set.scene.entities(), std::vector{set.camera});
}

TEST(Follower, SharesItsShapesWhileOnlyACameraMoves) {
    Scene scene;
    const Entity entity = scene.create("model");
    const std::shared_ptr<const Model> model = sliding(2);
    Follower follower;
    scene.set(entity, ModelInstance{model, 0});
    const Snapshot before = follower.take_snapshot(scene);
    scene.set(entity, ModelInstance{model, 0.5f});
    const Snapshot after = follower.take_snapshot(scene);
    EXPECT_EQ(before.still, after.still);
    EXPECT_EQ(before.moving, after.moving);
    EXPECT_EQ(after.cameras.at(0).world_from_view[3].x, 4);
}

// Whatever the order of its lists and the numbers of its materials.
std::multiset<std::string> shown_in(const Snapshot& snapshot) {
    std::multiset<std::string> shown;
    for (const PlacedGeometry& placed : flatten(snapshot)->geometries)
        shown.insert(formatted("{} {} {}", placed.geometry->triangles.size(), to_text(placed.world_from_object[3]),
                               to_text((*snapshot.materials)[placed.material].base_colour)));
    for (const PlacedCamera& camera : snapshot.cameras) shown.insert(to_text(camera.world_from_view[3]));
    for (const PlacedLight& light : snapshot.lights) shown.insert("light " + to_text(light.position));
    return shown;
}

TEST(Follower, MovingOneEntityTakesTheSameWorkInAnyScene) {
    const auto work = [](int count) {
        Scene scene;
        for (int i = 0; i < count; ++i) scene.set(scene.create("box", {.translation = {i, 0, 0}}), Shape{});
        const Entity mover = scene.entities()[50];
        scene.set(mover, Moves{});
        Follower follower;
        const Snapshot first = follower.take_snapshot(scene);
        EXPECT_EQ(first.materials->size(), 1);
        scene.place(mover, {0, 5, 0});
        const size_t before = allocations();
        const Snapshot moved = follower.take_snapshot(scene);
        const size_t made = allocations() - before;
        EXPECT_TRUE(moved.still == first.still && moved.materials == first.materials);
        EXPECT_EQ(moved.moving->bounds.centre(), dvec3(0, 5, 0));
        return made;
    };
    EXPECT_EQ(work(100), work(5000));
}

TEST(Follower, AnAnimatorLoopsAndFadesFromAnotherAnimation) {
    Scene scene;
    const Entity entity = scene.create("model");
    scene.set(entity, ModelInstance{sliding(0)});
    Follower follower;
    const auto place_at = [&](double time) {
        scene.time = time;
        return flatten(follower.take_snapshot(scene))->bounds.centre().x;
    };
    scene.set(entity, Animator{.start = 1, .speed = 0.5f});
    EXPECT_DOUBLE_EQ(place_at(3.5), 2);
    scene.set(entity,
              Animator{.animation = "none", .start = 4, .fade = 2, .from = "0", .from_offset = 1, .from_loop = false});
    EXPECT_DOUBLE_EQ(place_at(4), 8);
    EXPECT_DOUBLE_EQ(place_at(4.5), 6);
    EXPECT_DOUBLE_EQ(place_at(5.5), 2);
    EXPECT_DOUBLE_EQ(place_at(7), 0);
}

TEST(Follower, AgreesWithAFreshSnapshotAfterAnyEdits) {
    Random random(5);
    const std::array models{sliding(0), sliding(1), sliding(2)};
    Scene scene;
    Follower follower;
    for (int round = 0; round < 1500; ++round) {
        if (scene.size() < 6) scene.set(scene.create("model"), ModelInstance{models[random.below(3)]});
        const Entity entity = scene.entities()[random.below(scene.entities().size())];
        const uint32_t edit = random.below(12);
        if (edit == 0) scene.destroy(entity);
        if (edit == 1) scene.set(entity, Hidden{});
        if (edit == 2) scene.remove<Hidden>(entity);
        if (edit == 3) scene.set(entity, Transform{.translation = random.point(5)});
        if (edit == 4) scene.set(entity, ModelInstance{models[random.below(3)]});
        if (edit == 5) std::ignore = scene.reparent(entity, scene.entities()[random.below(scene.size())]);
        if (edit == 6) scene.set(scene.create("shape", {}, entity), Shape{.colour = random.colour()});
        if (edit == 7) scene.set(entity, Light{});
        if (edit == 8) scene.set(entity, Moves{});
        if (edit > 8) scene.time = random.unit();
        ASSERT_EQ(shown_in(follower.take_snapshot(scene)), shown_in(take_snapshot(scene))) << round;
    }
}

TEST(Animation, InterpolatesAsGltfSays) {
    using enum Channel::Interpolation;
    Channel channel{.times = {1, 3}, .values = {10, 20}};
    EXPECT_EQ(sample_channel(channel, 0)[0], 10);
    EXPECT_EQ(sample_channel(channel, 1.5f)[0], 12.5f);
    EXPECT_EQ(sample_channel(channel, 9)[0], 20);
    channel.interpolation = step;
    EXPECT_EQ(sample_channel(channel, 2.9f)[0], 10);
    // t cubed, whose slopes at the keys are 3 and 27.
    channel = {.interpolation = cubic, .times = {1, 3}, .values = {0, 1, 3, 27, 27, 0}};
    EXPECT_FLOAT_EQ(sample_channel(channel, 2)[0], 8);
}

TEST(Animation, TurnsTheShortWayAtAnEvenSpeed) {
    const float half_turn = std::sqrt(0.5f);
    const Channel channel{.rotation = true, .times = {0, 1}, .values = {0, 0, 0, 1, 0, 0, -half_turn, -half_turn}};
    const std::vector<float> turned = sample_channel(channel, 1.0f / 3);
    EXPECT_NEAR(2 * std::atan(turned[2] / turned[3]), glm::radians(30.0f), 1e-5);
}

}  // namespace
}  // namespace candela::testing
