#include "engine/batch/series.h"

#include "engine/photographer.h"
#include "io/node_rules.h"
#include "scene/follower.h"
#include "support/set.h"

namespace candela::testing {
namespace {

class Takes : public ::testing::Test, public Set {
protected:
    std::vector<Take> plan(const Series& series) { return plan_takes(scene, settings, series); }

    Image<vec4> radiance_of(const Take& first, const Take& take) {
        Photographer photographer;
        photographer.begin(settings, Colours::radiance, {take_snapshot(scene), 0, first.camera});
        return photographer.take(Photographer::Moment{take_snapshot(scene), 0, take.camera, take.light_turn}, {})
            .radiance;
    }
};

TEST_F(Takes, ATurntableKeepsItsDistanceAndTheLightStaysWithItsCamera) {
    settings.environment = {EnvironmentChoice::Kind::studio};
    add(ball(1), matte(vec3(0.5f)));
    const std::vector<Take> takes = plan({.turntable = 4});
    ASSERT_EQ(takes.size(), 4);
    const auto place = [&](size_t i) { return dvec3(takes[i].camera.value_or(PlacedCamera()).world_from_view[3]); };
    EXPECT_LT(glm::distance(place(0) * dvec3(-1, 1, -1), place(2)), 1e-5);
    EXPECT_LT(distance(radiance_of(takes[0], takes[0]), radiance_of(takes[0], takes[1])), 0.02);
    EXPECT_GT(distance(radiance_of(takes[0], takes[0]), radiance_of(takes[0], {.camera = takes[2].camera})), 0.04);
}

TEST_F(Takes, ViewsAreSpreadEvenlyOverASphere) {
    dvec3 sum(0);
    add(ball(1), {});
    for (const Take& take : plan({.views = 200})) sum += dvec3(take.camera.value_or(PlacedCamera()).world_from_view[2]);
    EXPECT_LT(glm::length(sum), 0.5);
}

TEST_F(Takes, FramesRunToTheAnimationsEndForEachCamera) {
    const Entity model = scene.create("model");
    scene.set(model, ModelInstance{flapping_square({})});
    scene.time = 0.25;
    scene.set(scene.create("a/b"), Camera{});
    const std::vector<Take> takes = plan({.cameras = "all", .fps = 4});
    ASSERT_EQ(takes.size(), 6);
    EXPECT_EQ(takes[5].time, 0.75f);
    EXPECT_EQ(takes[5].first, 3);
    EXPECT_EQ(takes[5].camera_name, "a_b");
}

TEST(NodeRules, ALaterOneWinsAndShowsWhatTheFileHides) {
    const auto shown = [](const std::vector<NodeRule>& rules) {
        // A car has a wheel with a nut, and a hidden boot with a jack and a spare wheel.
        Model model;
        const Primitive primitive{flapping_square({})->meshes[0].primitives[0].geometry, model.rest.materials.add({})};
        for (const auto& [name, parent] :
             {std::pair{"car", -1}, {"wheel", 0}, {"nut", 1}, {"boot", 0}, {"jack", 3}, {"wheel 2", 3}}) {
            model.order.push_back(model.nodes.add({.name = name,
                                                   .parent = parent < 0 ? NodeId() : NodeId(parent),
                                                   .mesh = model.meshes.add({{primitive}})}));
            model.rest.nodes.push_back({.visible = model.nodes.back().name != "boot"});
            model.meshes.back().primitives[0].origin.z = static_cast<double>(model.nodes.size() - 1);
        }
        model.shown = model.order;
        apply_node_rules(rules, model);
        Scene scene;
        scene.set(scene.create("model"), ModelInstance{std::make_shared<Model>(model)});
        const Snapshot snapshot = take_snapshot(scene);
        std::string numbers;
        for (const PlacedGeometry& placed : snapshot.still->geometries)
            numbers += formatted("{}", placed.world_from_object[3].z);
        return numbers + std::string(model.warnings.size(), '!');
    };
    EXPECT_EQ(shown({{"wheel"}}), "0");
    EXPECT_EQ(shown({{"*"}, {"wheel*", true}}), "125");
    EXPECT_EQ(shown({{"jack", true}, {"n?t"}, {"door"}}), "014!");
}

}  // namespace
}  // namespace candela::testing
