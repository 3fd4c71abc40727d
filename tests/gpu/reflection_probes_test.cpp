#include "support/set.h"

namespace candela::testing {
namespace {

// A mirror fills the view, and faces a red and a green wall behind the camera, which no ray across the picture finds.
class ReflectionProbes : public ::testing::Test, public Set {
protected:
    ReflectionProbes() : Set(Mode::raster) {
        settings.raster = {.antialiasing = false, .probes = 0, .occlusion = false};
        add(square(1.5f), white_mirror());
        add(square(20), glowing({1, 0, 0}), {.translation = {-20, 0, 12}, .rotation = facing_back});
        add(square(20), glowing({0, 1, 0}), {.translation = {20, 0, 12}, .rotation = facing_back});
    }

    Entity add_probe(const dvec3& centre, const ReflectionProbe& probe) {
        const Entity entity = scene.create("probe", {.translation = centre});
        scene.set(entity, probe);
        return entity;
    }

    const dquat facing_back{dvec3(0, glm::pi<double>(), 0)};
};

TEST_F(ReflectionProbes, ParallaxPutsWhatIsReflectedWhereItIs) {
    EXPECT_EQ(vec3(around(radiance(), {-0.5f, 0})), vec3(0));
    const Entity probe = add_probe({2, 0, 6}, {.volume = {.half_size = {8, 8, 6}}});
    const Image<vec4> corrected = radiance();
    EXPECT_TRUE(near(glm::round(around(corrected, {-0.5f, 0}) * 20.0f), {20, 0, 0}, 0));
    EXPECT_TRUE(near(glm::round(around(corrected, {0.5f, 0}) * 20.0f), {0, 20, 0}, 0));
    scene.set(probe, ReflectionProbe{.volume = {.half_size = {8, 8, 6}}, .parallax = false});
    EXPECT_NEAR(around(radiance(), {-0.5f, 0}).g, 1, 0.03);
    settings.raster.reflection_probes = false;
    EXPECT_EQ(around(radiance(), {-0.5f, 0}).g, 0);
}

TEST_F(ReflectionProbes, EachPixelOfOneMeshBlendsByPriorityAndThenFallsBackToTheSky) {
    surround({0, 0, 1});
    add_probe({-3, 0, 1}, {.volume = {.half_size = {3.5f, 9, 2}}, .parallax = false});
    add_probe({3, 0.6, 0.1}, {.volume = {Volume::Shape::sphere, vec3(3), 0.5f, 1}, .parallax = false});
    settings.resolution = {64, 64};
    const Image<vec4> image = radiance();
    EXPECT_NEAR(around(image, {-0.8f, 0.6f}).r, 1, 0.03);
    EXPECT_NEAR(around(image, {0.3f, 0.6f}).g, 1, 0.03);
    EXPECT_TRUE(near(vec3(vec2(around(image, {-0.25f, 0.6f}, 0.05f)), 0), {0.5f, 0.5f, 0}, 0.1f));
    scene.destroy(scene.entities().back());
    EXPECT_NEAR(around(radiance(), {0.8f, 0}).b, 1, 0.01);
}

TEST_F(ReflectionProbes, WhatIsInThePictureWins) {
    add_probe({0, 0, 3}, {.volume = {.half_size = vec3(9)}});
    add(square(0.3f), white_mirror(), {.translation = {-0.3, 0, 0.7}, .rotation = dquat(dvec3(0, 1.07, 0))});
    add(square(0.4f), glowing({0, 0, 1}), {.translation = {0.5, 0, 0.2}});
    settings.resolution = {128, 128};
    EXPECT_NEAR(around(radiance(), {-0.3f, 0}, 0.04f).b, 1, 0.03);
}

TEST_F(ReflectionProbes, OneStaleProbeBakesInAFrameAndABakeCanBeAskedFor) {
    std::vector<Entity> probes;
    probes.reserve(32);
    const ReflectionProbe strip{.volume = {.half_size = {0.51f / 16, 2, 2}}, .parallax = false};
    for (int i = 0; i < 32; ++i) probes.push_back(add_probe({(i - 15.5) / 16, 0, 1}, strip));
    Live live(*this);
    for (size_t i = 0; i < probes.size(); ++i) ASSERT_EQ(passes_named(live.draw(), "reflection probe"), 1);
    const FrameReport report = live.draw();
    EXPECT_EQ(passes_named(report, "reflection probe"), 0);
    EXPECT_TRUE(report.settled);
    const Image<vec4> image = live.film().lit;
    for (const vec4& pixel : image.pixels()) ASSERT_NEAR(pixel.r + pixel.g, 1, 0.03);

    scene.set(probes[7], ReflectionProbe{.volume = strip.volume, .parallax = false, .bakes = 1});
    EXPECT_EQ(passes_named(live.draw(), "reflection probe"), 1);
    EXPECT_EQ(passes_named(live.draw(), "reflection probe"), 0);
    add_sun({0, 1, 0}, 1);
    EXPECT_EQ(passes_named(live.draw(), "reflection probe"), 1);
}

TEST_F(ReflectionProbes, NoneIsBakedAfterTheFirstFrameOfAGame) {
    for (const double x : {-1.0, 1.0}) scene.set(scene.create("probe", {.translation = {x, 0, 0}}), ReflectionProbe{});
    const Entity sun = add_sun({0, 1, 1}, 1);
    Live live(*this);
    live.stage.hold_light(std::make_shared<const ProbeGrid>());
    settings.raster.probes = 100;
    EXPECT_GE(passes_named(live.draw(), "reflection probe"), 2);
    scene.destroy(sun);
    add(ball(0.2f), matte(vec3(1)));
    settings.raster.probes = 200;
    EXPECT_EQ(passes_named(live.draw(), "reflection probe"), 0);
    EXPECT_EQ(live.stage.probes().count(), 0);
}

}  // namespace
}  // namespace candela::testing
